package workspace

// Changes tells the window that a model has changed.
type Changes struct {
	listener func()
	held     int // how many calls of Together are in progress
}

// Notify reports a change.
func (c *Changes) Notify() {
	if c.held == 0 {
		c.listener()
	}
}

// Together makes several changes and reports them as one, so that nothing sees the state between them.
func (c *Changes) Together(change func()) {
	c.held++
	change()
	c.held--
	c.Notify()
}
