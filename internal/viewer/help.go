package viewer

// Keys lists the controls, each with what it does.
var Keys = [][2]string{
	{"Space", "pause or play"},
	{", and .", "one frame back or on"},
	{"Left, Right", "5 s back or on; 1 s with Shift"},
	{"Home, End, 0-9", "first frame, last frame, 0% to 90%"},
	{"- and +", "slower, faster"},
	{"Backspace", "normal speed"},
	{"L", "loop"},
	{"M", "mute"},
	{"F", "full screen"},
	{"S", "save a screenshot"},
	{"Tab", "overlay: always, never, when in use"},
	{"H", "this help"},
	{"Q, Esc", "quit"},
}

func (p *panels) paintHelp() {
	c, pad, gap := &p.helpCanvas, p.px(18), p.px(16)
	line := p.font.Height() + p.px(3)
	var left, right int
	for _, row := range Keys {
		left, right = max(left, p.font.Width(row[0])), max(right, p.font.Width(row[1]))
	}
	ink := backdrop
	ink.A = 242
	p.panel(c, left+gap+right+2*pad, len(Keys)*line+2*pad-p.px(3), ink)
	for i, row := range Keys {
		c.Text(p.font, pad+left-p.font.Width(row[0]), pad+i*line, row[0], accent)
		c.Text(p.font, pad+left+gap, pad+i*line, row[1], bright)
	}
}
