"""The run as one HTML file: slides to print, or a player."""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup

from searchscope.assets import STATIC, stylesheets
from searchscope.explorer.view import SPEEDS
from searchscope.exports.sides import Backdrops, sides_at
from searchscope.exports.span import Span
from searchscope.scenes.raster import data_url
from searchscope.templating import render
from solver import InputError
from solver.text.messages import language, msg

MAX_MEGABYTES = 30
_FONT = "vendor/inter.woff2"


def draw_slides(
    template: str, span: Span, backdrops: Backdrops, places: Iterable[int], compact: bool = False
) -> Iterator[Markup]:
    size = 0
    for place in places:
        sides = sides_at(span, place, compact)
        pictures = backdrops.draw(sides, svg_only=False)
        slide = render(template, span=span, sides=sides, pictures=pictures)
        if (size := size + len(slide)) > MAX_MEGABYTES * 1_000_000:
            why = msg(
                "These pictures would pass {megabytes} MB. Export steps {first} to {last} at most.",
                megabytes=MAX_MEGABYTES,
            )
            raise InputError("last", why.using(first=span.first, last=span.counted(place) - 1))
        yield slide


def render_document(
    template: str, span: Span, slides: Sequence[Markup], backdrops: Backdrops, styles: str
) -> str:
    return render(
        template,
        span=span,
        slides=slides,
        backdrop=backdrops.markup,
        speeds=SPEEDS[:6],
        styles=Markup(styles),
        lang=language(),
    )


def as_document(template: str, span: Span) -> str:
    backdrops = Backdrops(span)
    slides = list(draw_slides("exports/slide.html", span, backdrops, span.places))
    font = data_url((STATIC / _FONT).read_bytes(), "font/woff2")
    return render_document(template, span, slides, backdrops, stylesheets().replace(_FONT, font))
