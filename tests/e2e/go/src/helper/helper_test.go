package helper

import "testing"

func check(t *testing.T, got, want int) {
	t.Helper()
	t.Log("checking the cart")
	if got != want {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestTotal(t *testing.T) { check(t, 1, 2) }

func TestTable(t *testing.T) {
	t.Run("sub", func(t *testing.T) { check(t, 3, 4) })
}
