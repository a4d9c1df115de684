package flaky

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// failFirst fails the test on its first runs, which it counts in a file under $RUNS.
func failFirst(t *testing.T, times int) {
	t.Helper()
	path := filepath.Join(os.Getenv("RUNS"), strings.ReplaceAll(t.Name(), "/", "-"))
	runs, _ := os.ReadFile(path)
	if err := os.WriteFile(path, append(runs, '.'), 0o600); err != nil {
		t.Fatal(err)
	}
	if len(runs) < times {
		t.Errorf("run %d went wrong", len(runs)+1)
	}
}

func TestSteady(t *testing.T) {}

func TestOnce(t *testing.T) { failFirst(t, 1) }

func TestTable(t *testing.T) {
	t.Run("steady", func(t *testing.T) {})
	t.Run("once", func(t *testing.T) { failFirst(t, 1) })
	t.Run("twice", func(t *testing.T) { failFirst(t, 2) })
}
