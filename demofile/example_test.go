package demofile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/rdemo/rdemo/demofile"
)

func Example() {
	var file bytes.Buffer
	w, err := demofile.NewWriter(&file, demofile.Header{Compression: demofile.LZW, Dialect: demofile.Doom3})
	if err != nil {
		log.Fatal(err)
	}
	// DS_VERSION 2, as the engine writes it.
	if _, err := w.Write([]byte{3, 0, 0, 0, 2, 0, 0, 0}); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	r, err := demofile.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	payload, err := io.ReadAll(r)
	fmt.Printf("%s %s %d %v\n", r.Header().Dialect, r.Header().Compression, payload, err)
	// Output: doom3 lzw [3 0 0 0 2 0 0 0] <nil>
}

func ExampleError() {
	file := bytes.NewReader([]byte("Quake4 RDEMO\x00\x01\x00\x00\x00"))
	_, err := demofile.NewReader(file, file.Size())
	fmt.Println(errors.Is(err, demofile.ErrUnsupported))
	fmt.Println(err)
	// Output:
	// true
	// frame 0, offset 0: unsupported: this demo is from Quake 4, whose commands differ from Doom 3's
}
