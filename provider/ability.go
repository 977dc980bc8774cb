package provider

import "slices"

// A Gap is something that a provider cannot do. It is also the error with which
// a method says so, and then becomes the caller's UNSUPPORTED. The text
// completes "the provider cannot".
type Gap string

func (g Gap) Error() string { return string(g) }

// An Ability is something that not every provider can do. Its lack is the [Gap] of the same name.
type Ability = Gap

// The abilities that are a matter of options.
const (
	BrowserArgs      Ability = "pass switches to the browser"                         // Local.Args
	Profiles         Ability = "use a lasting profile"                                // Local.Profile
	Attaching        Ability = "attach to a running browser's tabs"                   // Remote.Attach
	WebDriverServers Ability = "take its browser from a WebDriver server"             // Remote.WebDriver
	BadCertificates  Ability = "ignore certificate errors"                            // ContextOptions.IgnoreHTTPSErrors
	Looks            Ability = "emulate dark mode, reduced motion or a mobile device" // Emulation
	ClientHints      Ability = "send client hints that agree with the user agent"     // Emulation.UserAgent
)

// The abilities that are an optional interface, whose comment names them.
const (
	ModifiedClicks    Ability = "click with modifier keys"
	ForeignKeys       Ability = "press keys that a US keyboard lacks"
	KeyCodes          Ability = "press keys beyond the main block"
	HeldKeys          Ability = "hold a key down"
	HeldButtons       Ability = "pass on a person's double clicks, and hold any mouse button"
	Screencasts       Ability = "stream a page's picture as it changes"
	Touches           Ability = "touch the screen"
	FileDrops         Ability = "drop files on a page"
	FolderUploads     Ability = "upload a folder"
	ElementEvaluation Ability = "evaluate with an element"
	IndexedDB         Ability = "save and restore IndexedDB"
	Permissions       Ability = "grant permissions"
	Locations         Ability = "set a location"
	Printing          Ability = "print a page as PDF"
	PrintSettings     Ability = "print at a scale, or only some pages"
	Blocking          Ability = "block kinds of resource"
	CookieChanges     Ability = "set and clear cookies in mid-session"
	Offline           Ability = "go offline"
)

// The abilities that are a matter of how far a method, an event or the browser goes.
const (
	RequestContent      Ability = "show the headers and bodies of requests"            // the event Content
	PageHeaders         Ability = "print a header or a footer"                         // SettingsPrinter.Print
	Downloads           Ability = "download"                                           // Download.Save
	EveryPermission     Ability = "grant every permission"                             // Granter.Grant
	EveryKey            Ability = "press media, lock and menu keys"                    // CodePresser.PressCodes
	NestedCookies       Ability = "restore the cookies of a site framed within itself" // Cookie.FirstParty
	EmailSelection      Ability = "select text in an email or number field"
	TrustedEvents       Ability = "insert text, or drag and drop, by trusted events"
	DragsOutOfFrames    Ability = "drag out of a frame of another origin"
	SeparateFocus       Ability = "give the sessions of one browser a focus each" // without it, each gets a browser
	Interrupting        Ability = "stop a script that does not end"               // Scripter.Interrupt; without it, a frozen tab is replaced
	RightToLeftOverflow Ability = "picture more than the viewport of a right-to-left page that scrolls sideways"
)

// Abilities returns them all, but for the given ones. Later releases add to the
// list, so a provider that is released on its own names the abilities that it has.
func Abilities(without ...Ability) []Ability {
	return slices.DeleteFunc([]Ability{
		BrowserArgs, Profiles, Attaching, WebDriverServers, BadCertificates, Looks, ClientHints,
		ModifiedClicks, ForeignKeys, KeyCodes, HeldKeys, HeldButtons, Screencasts, Touches, FileDrops, FolderUploads, ElementEvaluation, IndexedDB, Permissions, Locations,
		Printing, PrintSettings, Blocking, CookieChanges, Offline,
		RequestContent, PageHeaders, Downloads, EveryPermission, EveryKey, NestedCookies, EmailSelection, TrustedEvents, DragsOutOfFrames, SeparateFocus, Interrupting, RightToLeftOverflow,
	}, func(a Ability) bool { return slices.Contains(without, a) })
}

// An Able is a [Provider] that declares its abilities. Package browser asks it for
// no other, and package providertest checks that it has those and lacks the rest.
type Able interface {
	// Abilities returns what the provider can do with the browser that opts describe.
	Abilities(opts LaunchOptions) []Ability
}
