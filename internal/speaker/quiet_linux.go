//go:build cgo

package speaker

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quiet(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quietDriver stops ALSA from printing dozens of lines when there is no device.
func quietDriver() { C.quiet() }
