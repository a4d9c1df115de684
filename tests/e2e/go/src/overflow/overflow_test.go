package overflow

import (
	"runtime/debug"
	"testing"
)

func deeper(n int) int { return deeper(n+1) + 1 }

func TestDeep(t *testing.T) {
	debug.SetMaxStack(1 << 16)
	deeper(0)
}
