"""The run as one HTML file: slides to print, or a player."""

from xml.etree.ElementTree import Element, tostring

from flask import render_template
from markupsafe import Markup

from searchscope.assets import STATIC, stylesheets
from searchscope.exports.span import Span
from searchscope.exports.stills import Stills, legend
from searchscope.scenes.raster import data_url
from solver.errors import InputError
from solver.text.messages import language, msg

MAX_MEGABYTES = 30
_FONT = "vendor/inter.woff2"


def _html(element: Element) -> Markup:
    return Markup(tostring(element, "unicode", method="html"))


def _document(template: str, span: Span) -> str:
    stills, slides, size = Stills(), [], 0
    for frame in span.frames():
        parts = {"picture": _html(stills.draw(frame)), "legend": _html(legend(frame))}
        slide = render_template("exports/slide.html", span=span, frame=frame, **parts)
        if (size := size + len(slide)) > MAX_MEGABYTES * 1_000_000:
            why = msg(
                "These pictures would pass {megabytes} MB. Export steps {first} to {last} at most.",
                megabytes=MAX_MEGABYTES,
            )
            raise InputError("last", why.using(first=span.steps[0], last=frame.step.number - 1))
        slides.append(Markup(slide))
    font = data_url((STATIC / _FONT).read_bytes(), "font/woff2")
    return render_template(
        template,
        span=span,
        slides=slides,
        shared=_html(stills.shared),
        styles=Markup(stylesheets().replace(_FONT, font)),
        lang=language(),
    )


def as_slides(span: Span) -> str:
    return _document("exports/slides.html", span)


def as_player(span: Span) -> str:
    return _document("exports/player.html", span)
