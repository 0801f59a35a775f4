// This file lets the Go compiler accept functions without bodies.
