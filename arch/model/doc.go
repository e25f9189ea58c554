// Package model ties a quantizer to the user's data: its [Scaling] takes readings to cues.
package model
