"""Ways to write a date, for `str.format`: the date, then its quarter, then the ending of its day, as in 1st."""

DAY_FORMATS = [
    "{0.day} {0:%b %Y}",
    "{0:%B} {0.day}, {0.year}",
    "{0:%b}. {0.day}{2}, {0.year} at 9:30 PM",
    "{0:%d-%b-%y}",
    "{0:%d-%b-%y} 19:30",
    "{0:%d%b%Y}",
    "{0:%d%b%Y}:09:30:00",
    "{0:%d/%b/%Y}:09:30:00 -0700",
    "{0:%b-%d-%y}",
    "{0:%a}, {0.day} {0:%b %Y} 09:30:00 GMT",
    "{0:%A, %B %d, %Y}",
    "{0:%a %b %d %Y} 12:30:00 GMT-0800 (PST)",
    "{0:%a %b %d} 20:19:24 +0000 {0.year}",
    "{0:%a %b} {0.day:2} 20:19:24 {0.year}",
    "{0:%a} {0:%d/%m/%Y}",
    "{0.day}{2} {0:%B %Y}",
    "{0.day}{2} of {0:%B} '{0:%y}",
    "{0:%Y-%b-%d}",
    "{0:%a}., {0:%d/%m/%Y}",
    "{0:%Y%m%d}T093000",
    "{0:%Y%m%d} 9:30",
    "{0.day}. {0.month}. {0.year}",
    "{0.year}년 {0.month}월 {0.day}일",
    "{0.year}/{0.month}/{0.day} 下午3:04",
]
MONTH_FORMATS = [
    "{0:%b-%y}",
    "{0:%b} '{0:%y}",
    "{0:%b}. '{0:%y}",
    "{0:%B %Y}",
    "{0:%b%Y}",
    "{0:%Y %b}",
    "{0:%Y-%m}",
    "{0:%m/%Y}",
    "{0:%YM%m}",
    "{0.year}m{0.month}",
    "{0.year}年{0.month}月",
]
QUARTER_FORMATS = [
    "{0.year}-Q{1}",
    "{0.year}Q{1}",
    "Q{1} {0.year}",
    "{1}Q{0.year}",
    "{1}. Quartal {0.year}",
    "{0.year}年第{1}季度",
]

_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}


def written(shape, days):
    return [shape.format(day, (day.month + 2) // 3, _ENDINGS.get(day.day, "th")) for day in days]
