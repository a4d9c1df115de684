package parentpanic

import "testing"

func TestTable(t *testing.T) {
	t.Run("wrong", func(t *testing.T) { t.Error("got 1, want 2") })
	t.Run("fine", func(t *testing.T) {})
	var cart *struct{ items int }
	t.Log(cart.items)
}
