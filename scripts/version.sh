#!/bin/sh
# Prints the checkout's version: 1.2.0 at the tag v1.2.0, 1.2.0+3.gabc1234 three
# commits later. It is valid both as a semantic version and as Debian's.
set -eu
cd "$(dirname "$0")/.."

if [ ! -e .git ] || ! described=$(git describe --tags --match 'v[0-9]*' --always --dirty 2>/dev/null); then
	echo 0.0.0+unknown
	exit
fi
case $described in
v*) ;;
*) described=v0.0.0-$(git rev-list --count HEAD)-g$described ;;
esac
echo "$described" | sed -E 's/^v//; s/-([0-9]+)-(g[0-9a-f]+)/+\1.\2/; s/(\+.*)-dirty$/\1.dirty/; s/-dirty$/+dirty/'
