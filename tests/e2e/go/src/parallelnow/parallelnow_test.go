package parallelnow

import "testing"

func TestParent(parent *testing.T) {
	parent.Run("sub", func(t *testing.T) { t.Parallel(); parent.Fatal("wrong t") })
}
