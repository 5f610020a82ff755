package inventory

import (
	"strconv"
	"strings"
	"testing"

	"github.com/rdemo/rdemo/internal/wire"
)

func TestTooManyNamesAreRefusedNotDropped(t *testing.T) {
	v := New()
	for i := range maxNames + 10 {
		v.codec.OnName(wire.Material, strconv.Itoa(i))
	}
	if _, err := v.Collect(nil); err == nil || !strings.Contains(err.Error(), "limit of 262144") {
		t.Error(err)
	}
}
