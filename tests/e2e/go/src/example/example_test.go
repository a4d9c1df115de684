package example

import "fmt"

func Example_second() {
	fmt.Println("same\nthree")
	// Output:
	// same
	// two
}

func Example_panics() {
	panic("no example today")
	// Output: x
}
