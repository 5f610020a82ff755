// Package vorbis decodes Ogg Vorbis with libvorbisfile. It stands apart from
// package sound so that a program which only lists or packs game data links
// without that library.
package vorbis
