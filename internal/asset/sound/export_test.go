package sound

// PageChecksum lets tests damage a file without its checksums showing it.
var PageChecksum = pageChecksum
