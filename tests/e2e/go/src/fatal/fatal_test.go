package fatal

import (
	"log"
	"testing"
)

func TestWrong(t *testing.T) { t.Error("got 1, want 2") }

func TestGivesUp(t *testing.T) {
	log.SetFlags(0)
	log.Fatal("no config file")
}
