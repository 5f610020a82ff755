"""The level that `demorec record` plays: four rooms in a ring, with every entity class in use.

It has no script. All that moves in it is moved by its entities."""
import math

import numpy as np

from common import V, rot
from tour import AMBER, COOL, GREEN, WARM, Level

# Every room is left by a turn to the left at the same place, which closes the ring.
LENGTH, HALF, EXIT = 736, 256, 448

DEFS = """entityDef sandbox_door {
	"inherit" "func_door"
	"time" "0.7"
	"wait" "1.5"
	"lip" "4"
	"snd_open" "door_open"
	"snd_close" "door_close"
}

entityDef sandbox_spinner {
	"inherit" "func_rotating"
	"start_on" "1"
}
"""

MATERIALS = """textures/common/trigger
{
	trigger
	nonsolid
	noShadows
}

// Burns as brightly as its light's own sound is loud.
lights/sandbox/humming
{
	lightFalloffImage makeIntensity( lights/falloff.tga )
	{
		forceHighQuality map lights/round.tga zeroclamp
		red parm0 * ( 0.4 + sound ) green parm1 * ( 0.4 + sound ) blue parm2 * ( 0.4 + sound )
	}
}
"""


class Sandbox(Level):
    def write(self, out):
        self.write_map(out)

    def enter(self, title, height, wall, ambient):
        """Builds a room's shell and the door into it. Returns where the next room starts."""
        self.portal(0)
        team = title.lower().replace(" ", "_")
        for s in (1, -1):
            lo, hi = (-5, min(0, s * 64), 0), (5, max(0, s * 64), 128)
            self.brushes("sandbox_door", (0, s * 32, 64), lambda: self.box(lo, hi, self.t("door"), fit=True),
                         movedir=(self.yaw + 90 * s) % 360, team=team)
        return self.shell(title, LENGTH, HALF, height, wall, 1, EXIT, ambient)

    def trigger(self, classname, lo, hi, targets, **keys):
        keys.update(("target%d" % i, name) for i, name in enumerate(targets))
        return self.brushes(classname, (V(lo) + V(hi)) / 2, lambda: self.box(lo, hi, "common/trigger"), **keys)

    def spinner(self, origin, speed, path=None, turn=0, **keys):
        if path:
            keys["model"] = "models/" + path
        return self.entity("sandbox_spinner", origin, turn=turn, speed=speed, **keys)

    def bobber(self, origin, reach, period, **keys):
        return self.entity("func_bobbing", origin, speed=period / 2, height=reach * math.sqrt(2) / (period / 2), **keys)

    def disc(self, x, y, radius, height, side, top):
        self.prism([(x + radius * math.cos(a), y + radius * math.sin(a)) for a in np.arange(0.5, 8) * math.pi / 4], 2, 0, height, side, 32, top)


def bay(m):
    """Stairs, a crane, and a robot that waves at whoever comes by."""
    way_out = m.enter("CARGO BAY", 256, "wall", (0.14, 0.15, 0.18))
    for x in (176, 336, 576):
        m.rib(x, HALF, 256, 18, 64)
    m.lamp(250, 60, 256, (420, 420, 300), WARM * 0.6)
    m.lamp(470, -90, 256, (400, 400, 300), WARM * 0.45)
    m.lamp(640, 60, 256, (280, 340, 280), COOL * 0.5, "fx/lamp_blue")
    m.pipe((16, -222, 160), (720, -222, 160), 9, "base/pipe")
    m.box((600, -HALF, 0), (720, HALF, 48), "base/hazard", 48, pz=m.t("floor"))
    for step in range(1, 4):
        m.box((600 - 20 * step, -80, 0), (620 - 20 * step, 80, 48 - 12 * step), "base/hazard", 24, pz="base/metal")
    m.within((0, 0, 48), 0, lambda: (m.station(692, 120, 180, "skins/blue"), m.station(692, -130, 180)))
    m.sign("nx", 720, 0, 150, "bay")
    m.beacon(660, -60, 256)
    m.clutter(250, 195)
    m.clutter(430, -195)
    for x, y in ((110, -205), (140, -180), (90, 200)):
        m.model("barrel.lwo", (x, y, 0), m.rng.uniform(0, 360))
    greeter = m.entity("func_animate", (330, -110, 0), "greeter", 160, model="robot", skin="skins/orange",
                       start_anim="work", anim="wave", cycle=2, blend_in=8)
    chime = m.speaker("ping", (330, -110, 60), s_waitfortrigger=1)
    m.trigger("trigger_multiple", (130, -HALF, 0), (160, HALF, 128), (greeter, chime), wait=5)

    m.box((426, -238, 238), (438, 238, 246), "base/metal", 32)
    hoist = m.bobber((432, 0, 226), 110, 9, y_axis=1)

    def hook():
        m.box((422, -14, 226), (442, 14, 238), "base/hazard", 32)
        m.box((431, -1, 190), (433, 1, 226), "base/metal", 32)
    m.brushes("func_static", (432, 0, 226), hook, bind=hoist)
    m.model("crate.ase", (432, 0, 144), 15, bind=hoist)
    m.speaker("room_hum", (360, 0, 200))
    m.speaker("music_loop", (100, 0, 100))
    m.entity("info_player_start", (72, 0, 0), turn=0)
    return way_out


def vent(m):
    """A fan that throws its shadow, and sparks that a trigger sets off."""
    way_out = m.enter("VENT HALL", 288, "wall", (0.13, 0.14, 0.17))
    for lo, hi in (((576, -HALF, 0), (592, -96, 288)), ((576, 96, 0), (592, HALF, 288)), ((576, -96, 0), (592, 96, 24)), ((576, -96, 216), (592, 96, 288))):
        m.box(lo, hi, m.t("tech"))
    for s in (1, -1):
        m.pipe((556, s * 128, 0), (556, s * 128, 288), 13, "base/pipe")
    m.sheet("nx", 718, (-250, 4), (250, 284), "fx/lamp_amber", 128)
    m.spinner((584, 0, 120), 80, "fan.ase", x_axis=1)
    m.spot((712, 0, 240), (-110, 0, -290), 760, V(1.7, 1.2, 0.7))
    m.light((480, 0, 130), (200, 240, 200), AMBER * 0.3, noshadows=1)
    m.speaker("fan_loop", (570, 0, 120))
    m.sign("nx", 576, 0, 236, "vent")
    for x in (140, 300):
        m.rib(x, HALF, 288, 18, 70)
    m.lamp(210, -100, 288, (360, 380, 330), COOL * 0.5, "fx/lamp_blue")
    m.lamp(420, 160, 288, (280, 280, 330), COOL * 0.5, "fx/lamp_blue")
    centre = V(400, -130, 0)
    track = m.spinner(centre, 38)
    for phase, skin in ((0, ""), (180, "skins/blue")):
        m.actor("crawler", "walk", centre + rot(z=phase) @ (70, 0, 0), phase + 90, skin=skin, bind=track)
    m.clutter(200, 200)
    m.emitter("steam", (520, -215, 4))
    m.speaker("steam_loop", (520, -215, 30))
    sparks = m.emitter("sparks", (542, 128, 110), rot(y=-70), start_off=1)
    crackle = m.speaker("spark", (542, 128, 110), wait=0.9, random=0.4, s_waitfortrigger=1)
    m.trigger("trigger_once", (150, -HALF, 0), (180, HALF, 200), (sparks, crackle))
    return way_out


def lab(m):
    """Dim until someone walks in; then the lights come on and the hologram starts to turn."""
    way_out = m.enter("ASSEMBLY LAB", 192, "tech", (0.10, 0.11, 0.14))
    for i, x in enumerate((260, 380, 500)):
        m.model("tank.lwo", (x, -196, 0))
        m.actor("robot", "work", (x, -196, 24), 110, skin=("", "skins/blue", "skins/orange")[i])
        m.emitter("bubbles", (x, -196, 22))
    m.light((380, -130, 70), (300, 200, 170), GREEN * 0.55, "pulse")
    m.box((704, -124, 52), (720, 124, 180), "base/dark", 64)
    for y in (-120, 2):
        m.sheet("nx", 703, (y, 57), (y + 118, 175), "fx/screen")
    m.light((650, 0, 110), (200, 240, 170), COOL * 0.5)
    m.station(250, 226, -90, "skins/orange")
    for x in (130, 590):
        m.rib(x, HALF, 192, 12, 30)
    m.disc(540, 10, 40, 30, m.t("beam"), "base/dark")
    m.model("torus.lwo", (540, 10, 26), shader="textures/fx/glow", _color=(0.2, 0.7, 1))
    table = m.entity("func_rotating", (540, 10, 44), speed=50)
    m.actor("crawler", "walk", (540, 10, 44), shader="textures/fx/hologram", bind=table)
    woken = [table]
    for x, y in ((270, 30), (500, 110)):
        m.box((x - 32, y - 16, 184), (x + 32, y + 16, 192), "base/dark", 64)
        woken.append(m.brushes("func_static", (x, y, 183), lambda: m.sheet("nz", 183, (x - 28, y - 12), (x + 28, y + 12), "fx/lamp"), hide=1))
        woken.append(m.light((x, y, 86), (360, 360, 240), WARM * 0.55, light_center=(0, 0, 70), start_off=1))
    woken.append(m.speaker("room_hum", (380, -190, 100), s_waitfortrigger=1))
    m.trigger("trigger_once", (70, -HALF, 0), (100, HALF, 160), woken, delay=0.3)
    return way_out


def core(m):
    """Rings, beams, and lights that ride on what turns and bobs."""
    way_out = m.enter("CORE", 400, "wall", (0.11, 0.125, 0.17))
    c = V(470, -40, 0)

    def around(radius, angle, z=0):
        return c + rot(z=angle) @ (radius, 0, z)

    m.core(c, 400)
    for z, speed, tilt in ((176, 50, 28), (176, -70, -48), (98, 90, 0), (254, -90, 0)):
        m.spinner(c + (0, 0, z), speed, "ring.lwo", rot(y=tilt), _color=(1, 0.7, 0.3))
    m.light(c + (0, 0, 176), (600, 520, 440), COOL * 0.42, "sandbox/humming", s_shader="reactor_loop")
    for x, y in ((200, -210), (200, 210), (670, -210), (670, 210)):
        m.pillar(x, y, 400, 22)
        m.beam(c + (0, 0, 272), (x, y, 230), 10, "fx/beam", _color=(0.3, 0.7, 1))
    wheel = m.spinner(c, 40)
    for phase, colour in ((0, AMBER), (180, V(0.9, 0.3, 1))):
        at = around(150, phase, 170)
        orb = m.bobber(at, 30, 3, model="models/orb.lwo", _color=colour * 0.6 + 0.4, phase=phase / 120, bind=wheel)
        m.model("quad.lwo", at, shader="textures/fx/halo", _color=colour, bind=orb)
        m.light(at, 280, colour * 0.5, bind=orb)
        m.entity("func_beam", c + (0, 0, 176), target=orb, width=7, shader="textures/fx/beam", _color=colour)
    m.station(110, -228, 90, "skins/blue")
    m.station(692, 70, 180, "skins/orange", glow=False)
    m.spot((110, 0, 380), (200, 0, -200), 330, WARM * 0.7)
    m.sign("nx", 720, 70, 130, "core")
    m.light(V(368, 0, 4), (360, 260, 22), (0.12, 0.25, 0.38), "fog", shaderParm3=700)
    return way_out


def sandbox():
    m = Sandbox("sandbox", __doc__, "base", 2)
    m.first = False
    for room in (bay, vent, lab, core):
        origin, turn = room(m)
        m.place(m.at(origin), m.yaw + turn)
    return m


def build(out):
    out.write("def/sandbox.def", DEFS)
    out.write("materials/sandbox.mtr", MATERIALS)
