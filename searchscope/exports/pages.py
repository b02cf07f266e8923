"""The run as one HTML file: slides to print, or a player."""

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


def as_document(template: str, span: Span) -> str:
    slides, size, backdrops = [], 0, Backdrops(span)
    for place in span.places:
        sides = sides_at(span, place)
        pictures = backdrops.draw(sides, svg_only=False)
        slide = render("exports/slide.html", span=span, sides=sides, pictures=pictures)
        if (size := size + len(slide)) > MAX_MEGABYTES * 1_000_000:
            why = msg(
                "These pictures would pass {megabytes} MB. Export steps {first} to {last} at most.",
                megabytes=MAX_MEGABYTES,
            )
            raise InputError("last", why.using(first=span.first, last=span.counted(place) - 1))
        slides.append(slide)
    font = data_url((STATIC / _FONT).read_bytes(), "font/woff2")
    return render(
        template,
        span=span,
        slides=slides,
        backdrop=backdrops.markup,
        speeds=SPEEDS[:6],
        styles=Markup(stylesheets().replace(_FONT, font)),
        lang=language(),
    )
