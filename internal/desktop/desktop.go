// Package desktop gets an error to a user who has started the program from a menu or by a double click.
package desktop

// AnnounceIfUnseen is [Announce] for an error that is printed too. It does nothing if the print will be read.
func AnnounceIfUnseen(text string) {
	if !errorsAreRead() {
		Announce(text)
	}
}
