// Package legalize holds the passes that replace what a target lacks, or what its drivers
// get wrong, with what it has. Each back end lists the ones that it needs.
package legalize
