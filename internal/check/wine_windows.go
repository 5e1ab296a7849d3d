//go:build wine

package check

import _ "unsafe" // for the name below

// Wine 8 refuses the call by which Go removes a test's folder, with an error that Go does not expect.
// This switch of Go's own makes it use the older call. Reaching it takes -ldflags=-checklinkname=0.
//
//go:linkname removeInTheOldWay internal/syscall/windows.TestDeleteatFallback
var removeInTheOldWay bool

func init() { removeInTheOldWay = true }
