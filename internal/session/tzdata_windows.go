package session

import _ "time/tzdata" // Windows has no zone database for a session's time zone to be checked against
