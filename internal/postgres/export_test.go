package postgres

// Exited is closed when the server has ended, through Stop or otherwise.
func (p *Private) Exited() <-chan struct{} { return p.server.exited }
