// Package release tests that what worked with a released Fieldlab still does: programs that use its Go names, scripts
// that use its commands, and the files that it wrote. It holds nothing but those tests.
//
// The release itself made everything in testdata/release1, and none of that is ever edited. Its settings and autosave
// are in ui/testdata/release1. The file api.zip is its API for scripts/check-api, from "apidiff -m -w".
package release
