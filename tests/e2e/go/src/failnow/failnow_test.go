package failnow

import "testing"

func TestParent(parent *testing.T) {
	parent.Run("sub", func(t *testing.T) { parent.Fatal("wrong t") })
}

func TestNext(t *testing.T) {}
