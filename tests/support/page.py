from html.parser import HTMLParser


class Page(HTMLParser):
    """A channel's index.html: its tags, its links, its text, and each block that can be copied."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.commands, self._texts = [], [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._texts).split())

    @classmethod
    def of(cls, channel):
        return cls((channel / "index.html").read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += (value for name, value in attributes if name in ("href", "src"))
        if tag == "pre":
            self._start = len(self._texts)

    def handle_endtag(self, tag):
        if tag == "pre":
            self.commands.append("".join(self._texts[self._start :]))

    def handle_data(self, data):
        self._texts.append(data)
