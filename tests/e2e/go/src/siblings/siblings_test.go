package siblings

import "testing"

func TestPaths(t *testing.T) {
	t.Run("a", func(t *testing.T) {})
	t.Run("a/b", func(t *testing.T) { t.Error("b is broken") })
	t.Run("p", func(t *testing.T) { t.Parallel() })
	t.Run("p/q", func(t *testing.T) { t.Parallel() })
	t.Run("/v1//u", func(t *testing.T) { t.Run("x (0.1s)", func(t *testing.T) {}) })
}
