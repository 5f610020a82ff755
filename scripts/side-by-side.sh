#!/usr/bin/env bash
# Times bin/timedemo and the dhewm3 engine on one demo, in turns, each in a
# window on the same Xvfb server. `make bench` runs it when DHEWM3 is set.
#
#   DHEWM3   the engine's program
#   GAME     a game folder that the engine can start from, such as .../base
#   DEMO     the demo file (the built-in demo)
#   SIZES    picture sizes ("640x480 1280x720")
#   RUNS     turns for each program; the table gives the medians (3)
#   LIMIT    seconds after which one run is given up (1800)
set -euo pipefail
export LC_ALL=C

fail() { echo "side-by-side: $*" >&2 && exit 1; }

root=$(cd "$(dirname "$0")/.." && pwd)
engine=$(command -v "${DHEWM3:-}") || fail "DHEWM3 must name the dhewm3 program"
[ -d "${GAME:-}" ] || fail "GAME must name the game folder that the demo was recorded in"
demo=${DEMO:-$root/testdata/demos/demo1.demo}
[ -f "$demo" ] || fail "no demo at $demo"
[ -x "$root/bin/timedemo" ] || fail "run make first"
read -ra sizes <<<"${SIZES:-640x480 1280x720}"
runs=${RUNS:-3} limit=${LIMIT:-1800}

if [ -z "${RDEMO_IN_XVFB:-}" ]; then
	# A window that hangs over the screen's edge would be drawn only in part.
	screen=$(printf '%s\n' "${sizes[@]}" | awk -Fx '$1 > w { w = $1 } $2 > h { h = $2 } END { print w + 64 "x" h + 64 }')
	RDEMO_IN_XVFB=1 exec env -u WAYLAND_DISPLAY xvfb-run -a -s "-screen 0 ${screen}x24" "$0"
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/game" "$work/home/base/demos"
ln -s "$(realpath "$GAME")" "$work/game/base"
demo_copy=$work/home/base/demos/bench.demo
cp "$demo" "$demo_copy"
cp "$XAUTHORITY" "$work/home/.Xauthority"
# Without this file the engine picks its own quality settings.
touch "$work/home/base/config.spec"

as_user=()
if [ "$(id -u)" = 0 ]; then # the engine refuses to run as root
	chmod a+rx "$work"
	chown -R 65534:65534 "$work/home"
	as_user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
fi

# The CPU time, in ticks, that a virtual machine's host has withheld. It lowers a frame rate.
stolen() { awk '$1 == "cpu" { print $9 }' /proc/stat; }

# measure LABEL COMMAND... adds "frames fps cpu-seconds peak-MiB" to LABEL's record.
measure() {
	local label=$1 result before
	shift
	before=$(stolen)
	/usr/bin/time -o "$work/time" -f '%U %S %M' timeout --foreground "$limit" "$@" </dev/null >"$work/log" 2>&1 ||
		fail "$label failed:"$'\n'"$(tail -n 20 "$work/log")"
	result=$(sed -nE 's/^([0-9]+) frames rendered in .* = +([0-9.]+) fps.*/\1 \2/p' "$work/log" | tail -n 1)
	[ -n "$result" ] || [ "$label" = "dhewm3 start-up" ] ||
		fail "$label printed no frame rate:"$'\n'"$(tail -n 20 "$work/log")"
	awk -v result="${result:-0 0}" '{ print result, $1 + $2, $3 / 1024 }' "$work/time" >>"$work/$label"
	tail -n 1 "$work/$label" | awk -v label="$label" -v stolen=$(($(stolen) - before)) -v tick="$(getconf CLK_TCK)" \
		'{ printf "  %-20s %7.1f fps, %6.2f CPU s, %3.0f MiB, %5.1f s stolen\n", label, $2, $3, $4, stolen / tick }' >&2
}

# ours LABEL SIZE ARGUMENT...
ours() {
	measure "timedemo $1" "$root/bin/timedemo" "$demo_copy" --base "$work/game/base" --size "$2" "${@:3}"
}

# theirs LABEL SIZE ARGUMENT...
theirs() {
	rm -f "$work/home/base/dhewm.cfg" # the settings that the last run saved
	measure "dhewm3 $1" "${as_user[@]}" \
		env HOME="$work/home" XDG_RUNTIME_DIR="$work/home" XAUTHORITY="$work/home/.Xauthority" ALSOFT_DRIVERS=null "$engine" \
		+set fs_basepath "$work/game" +set fs_savepath "$work/home" +set fs_configpath "$work/home" \
		+set r_fullscreen 0 +set r_mode -1 +set r_customWidth "${2%x*}" +set r_customHeight "${2#*x}" \
		+set r_swapInterval 0 +set r_multiSamples 0 +set in_useGamepad 0 "${@:3}" +quit
}

# median LABEL COLUMN
median() {
	cut -d' ' -f"$2" "$work/$1" | sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

# row TITLE LABEL COLUMN
row() {
	awk -v title="$1" -v a="$(median "timedemo $2" "$3")" -v b="$(median "dhewm3 $2" "$3")" \
		'BEGIN { printf "%-32s %10.2f %10.2f %8.2f\n", title, a, b, b ? a / b : 0 }'
}

for turn in $(seq "$runs"); do
	echo "Turn $turn of $runs" >&2
	ours no-drawing "${sizes[0]}" --renderer null
	frames=$(median "timedemo no-drawing" 1)
	# The engine goes on to its next command at once, unless told to wait out the demo.
	wait_out=(+wait $((frames + 15)))
	theirs no-drawing "${sizes[0]}" +set r_skipBackEnd 1 +timeDemo bench "${wait_out[@]}"
	theirs start-up "${sizes[0]}" +set r_skipBackEnd 1 +wait 15
	for size in "${sizes[@]}"; do
		ours "$size" "$size"
		theirs "$size" "$size" +timeDemo bench twice "${wait_out[@]}"
	done
done

echo "$(basename "$demo"): $frames frames, median of $runs. CPU time and memory are the whole process's."
printf '%-32s %10s %10s %8s\n' '' timedemo dhewm3 ratio
for size in "${sizes[@]}"; do
	row "$size fps" "$size" 2
	row "$size CPU, s" "$size" 3
	row "$size peak memory, MiB" "$size" 4
done
row "no drawing CPU, s" no-drawing 3
printf '%-32s %10s %10.2f\n' "  of which start-up" - "$(median "dhewm3 start-up" 3)"
echo "The engine runs at 60 fps at most, so a ratio near that cap says nothing."
