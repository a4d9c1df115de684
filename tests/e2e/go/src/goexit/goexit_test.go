package goexit

import (
	"runtime"
	"testing"
)

func TestParent(t *testing.T) {
	t.Run("sub", func(t *testing.T) { runtime.Goexit() })
}
