package leak

import (
	"fmt"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	m.Run()
	fmt.Println("found unexpected goroutines:\n[Goroutine 7 in state select]")
	os.Exit(1)
}

func TestFine(t *testing.T) {}
