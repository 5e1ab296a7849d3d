// Package style holds the tests that keep the code plain where no linter does.
package style
