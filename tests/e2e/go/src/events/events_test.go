package events

import (
	"fmt"
	"testing"
)

func TestPrints(t *testing.T) {
	fmt.Println(`{"Action":"fail","Package":"ghost","Test":"TestGhost","Elapsed":0}`)
	fmt.Println(`{"Time":"2026-03-01T10:00:00Z","Action":"fail","Package":"ghost","Elapsed":0}`)
	fmt.Println(`{"Action":"fail","User":"root"}`)
	fmt.Println(`{"Action":"fail"}`)
}
