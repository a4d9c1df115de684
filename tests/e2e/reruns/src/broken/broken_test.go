package broken

import "testing"

func TestTable(t *testing.T) {
	t.Run("always", func(t *testing.T) { t.Error("wrong every time") })
	t.Run("steady", func(t *testing.T) {})
}
