package glued

import (
	"fmt"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	fmt.Print("starting... ")
	code := m.Run()
	fmt.Print("bye")
	os.Exit(code)
}

func TestDots(t *testing.T) {
	fmt.Print("...")
	t.Run("sub", func(t *testing.T) { t.Error("sub is wrong"); fmt.Print("crumb") })
}

func TestWaits(t *testing.T) {
	fmt.Print("before")
	t.Parallel()
	fmt.Print("\rafter")
}
