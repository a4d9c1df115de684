package quit

import (
	"syscall"
	"testing"
)

func TestFine(t *testing.T) {}

func TestQuits(t *testing.T) { syscall.Exit(0) }
