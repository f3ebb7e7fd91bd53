"""The odds as bars, for a cell's output and for the table's hint."""

from ...text.markup import literal
from .figures import Figures

# Styles are inline because an untrusted notebook drops a style sheet.
_WON, _LOST = "#2f9e5f", "#d6455a"
_COLUMN = "width:22px;margin:auto;background:#6f8fb0"
_HALF_WIDTH, _HEIGHT = 55, 24
_AXIS = "padding:2px 0;background:linear-gradient(#888,#888) center/1px 100% no-repeat"


def odds_html(odds: Figures, lines: list[str]) -> str:
    first, *rest = map(literal, lines)
    words = f"<b>{first}</b>" + "".join(f"<div>{line}</div>" for line in rest)
    parts = [
        f'<div style="flex:1 1 230px">{words}</div>',
        _figure("Average result, as a share of the bet", _moves(odds)),
        _figure("How the dealer ends", _endings(odds)),
    ]
    style = "display:flex;flex-wrap:wrap;justify-content:center;gap:6px 18px;text-align:left"
    return f'<div style="{style};font-size:13px;line-height:16px">{"".join(parts)}</div>'


def _figure(title: str, body: str) -> str:
    return f'<div style="font-size:12px"><div style="font-style:italic">{title}</div>{body}</div>'


def _moves(odds: Figures) -> str:
    scale = _HALF_WIDTH / max(1, *map(abs, odds.ev.values()))
    rows = []
    for move, value in odds.ev.items():
        length = round(abs(value) * scale)
        colour, left = (_WON, _HALF_WIDTH) if value >= 0 else (_LOST, _HALF_WIDTH - length)
        bar = f"width:{max(length, 1)}px;height:10px;margin-left:{left}px;background:{colour}"
        best = move is odds.best
        rows.append(
            f'<div style="display:flex;line-height:14px;font-weight:{700 if best else 400}">'
            f'<div style="width:66px">{move.title()}</div>'
            f'<div style="width:{2 * _HALF_WIDTH}px;{_AXIS}"><div style="{bar}"></div></div>'
            f'<div style="width:58px;text-align:right">{f"{value:+.1%}".replace("-", "−")}</div>'
            f'<div style="margin-left:5px">{"best" if best else ""}</div></div>'
        )
    return "".join(rows)


def _endings(odds: Figures) -> str:
    scale = _HEIGHT / max(odds.dealer.values())
    bars = (
        f'<div style="min-width:24px">{chance:.0%}'
        f'<div style="height:{max(round(chance * scale), 1)}px;{_COLUMN}"></div>'
        f"{ending}</div>"
        for ending, chance in odds.dealer.items()
        if chance or ending != "blackjack"
    )
    style = "display:flex;align-items:flex-end;gap:7px;text-align:center"
    return f'<div style="{style}">{"".join(bars)}</div>'
