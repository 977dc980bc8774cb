package browser

import _ "time/tzdata" // Windows has no zone database for SessionOptions.TimeZone to be checked against
