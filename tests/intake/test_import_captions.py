import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archive.exports.formats import render
from archive.intake import text
from archive.intake.captions import CaptionError, read_captions
from retrieval.languages import get_language
from tests.factories import make_transcript

SRT = "1\n00:00:01,000 --> 00:00:03,000\n{first}\n\n2\n00:00:04,000 --> 00:00:06,500\n{second}\n"
GERMAN = SRT.format(first="Grüße aus Köln,", second="„schön“ für 5 €.")


def ttml(body, attributes=""):
    namespaces = 'xmlns="http://www.w3.org/ns/ttml" xmlns:ttp="http://www.w3.org/ns/ttml#parameter"'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<tt {namespaces} {attributes}><body>{body}</body></tt>'


@pytest.fixture
def read(tmp_path):
    def read_content(content, language="en", duration=60):
        (tmp_path / "captions").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_captions(tmp_path / "captions", get_language(language), duration)

    return read_content


@pytest.mark.parametrize(
    "saved",
    [
        *(GERMAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16")),
        b"\xfe\xff" + GERMAN.encode("utf-16-be"),
        GERMAN.replace("\n", "\r\n"),
        GERMAN.replace("\n", "\r"),
        GERMAN.replace("\n", "\r\r\n"),
        GERMAN.replace("\n\n", "\n"),
        GERMAN.replace("\n", " \n"),
        GERMAN.replace(",000", ".0").replace(",500", ".5").replace("00:00:", "0:00:"),
        GERMAN.replace(" --> ", "->"),
        GERMAN.replace("03,000", "03,000 X1:10 X2:20"),
        GERMAN.replace("ü", "u\u0308"),
        GERMAN.replace("Köln", '{\\an8}<font color="#ff0">K&ouml;ln</font>'),
        "\n\nEvening news\n\n" + GERMAN + "\n\n\x1a",
        "\n\n".join(reversed(GERMAN.split("\n\n"))),
        GERMAN.replace("00:00:", "10:00:"),
    ],
    ids=lambda _: "",
)
def test_captions_read_the_same_however_they_were_saved(read, saved):
    transcript = read(saved, "de")
    assert transcript.text == "Grüße aus Köln, „schön“ für 5 €."
    assert [transcript.words[0].start, transcript.words[3].start, transcript.words[-1].end] == [1, 4, 6.5]


def test_a_windows_code_page_is_refused_and_not_misread(read):
    with pytest.raises(CaptionError, match="Line 3 is not UTF-8"):
        read(SRT.format(first="Đurđa čeka", second="").encode("cp1250"), "hr")


def test_the_names_notes_and_tags_of_webvtt_are_not_speech(read):
    captions = (
        "WEBVTT - news\nKind: captions\n\nSTYLE\n::cue { color: red }\n\n"
        "intro\n00:01.000 --> 00:02.000 line:0\n"
        "<v Anna>Rock &amp; roll</v>\n\nNOTE check this\nlater\n\n7f-3a\n00:03.000 --> 00:04.000\n"
        " \n>> <c.yellow>since</c><00:00:03.500> 1955\n\nNOTE the end"
    )
    assert read(captions).text == "Rock & roll since 1955"


def test_a_number_that_ends_a_cue_is_kept(read):
    assert read(SRT.format(first="It was\n1999", second="42")).text == "It was 1999 42"


def cues(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    "shown",
    [
        ["The ferry", "The ferry\nis back", "is back\nin port."],
        ["The ferry", "The ferry", "The ferry\nis back", "is back", "is back\nin port."],
        ["The", "The ferry", "The ferry is", "The ferry is\nback", "back in port."],
        ["The ferry is back", "ferry is back in", "is back in port."],
        ["The ferry", "The ferry\nis", "The ferry\nis\nback", "is\nback\nin port."],
    ],
)
def test_rolling_captions_give_each_word_once(read, shown):
    assert read(cues(*shown)).text == "The ferry is back in port."


def test_captions_that_roll_only_for_a_while_give_each_word_once(read):
    prepared = [f"Item {number}." for number in range(20)]
    transcript = read(cues(*prepared, "The ferry", "The ferry\nis back", "is back\nin port."))
    assert transcript.text == " ".join([*prepared, "The ferry is back in port."])


@pytest.mark.parametrize(
    ("first", "last", "duration", "starts"),
    [
        ("09:59:59", "10:00:30", 60, [0, 30]),
        ("01:00:05", "02:20:00", 5400, [5, 4800]),
        ("01:00:05", "01:20:00", 5400, [3605, 4800]),
    ],
)
def test_studio_timecode_counts_from_its_full_hour(read, first, last, duration, starts):
    captions = f"{first},000 --> {last},000\nHello\n\n{last},000 --> {last},500\nGoodbye"
    assert [word.start for word in read(captions, duration=duration).words] == starts


def test_words_that_were_said_twice_stay(read):
    assert (
        read(cues("Order!", "Order!", "- Thank you.\n- Sit down.")).text
        == "Order! Order! Thank you. Sit down."
    )


@pytest.mark.parametrize(
    ("paragraph", "attributes"),
    [
        ('<div><p begin="00:00:02.5" end="00:00:04">Mu<span>sik</span><br/>läuft</p></div>', ""),
        ('<div><p begin="00:00:02:25" end="00:00:04:00">Musik läuft</p></div>', 'ttp:frameRate="50"'),
        ('<div><p begin="25000000t" end="40000000t">Musik läuft</p></div>', 'ttp:tickRate="10000000"'),
        ('<div><p begin="75f" end="120f">Musik läuft</p></div>', 'ttp:frameRateMultiplier="1000 1001"'),
        ('<div begin="2s"><div><p begin="500ms" dur="1.5s">Musik\n  läuft</p></div></div>', ""),
        (
            '<div><p><span begin="2.5s" end="3s">Musik</span> '
            '<span begin="3s" end="4s">läuft</span></p></div>',
            "",
        ),
        ('<div timeContainer="seq"><p dur="2.5s"/><p dur="1.5s">Musik läuft</p></div>', ""),
        (
            '<div><p begin="10:00:02:12" end="10:00:04:00">Musik läuft</p></div>',
            'ttp:timeBase="smpte" ttp:frameRate="24"',
        ),
    ],
)
def test_every_way_of_timing_ttml_is_read(read, paragraph, attributes):
    words = read(ttml(paragraph, attributes), "de").words
    assert [word.text for word in words] == ["Musik", "läuft"]
    assert (words[0].start, words[-1].end) == pytest.approx((2.5, 4), abs=0.01)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GERMAN.replace("00:00:04,000", "00:00:xx,000"), "Line 6"),
        ("Just a script without times.", "no timed text"),
        ("", "no timed text"),
        (GERMAN.replace("00:00:", "21:45:"), "begin at 45:01, but the recording ends at 1:00"),
        (ttml("<div><p>"), "XML is broken"),
        (ttml('<div><p begin="soon">x</p></div>'), "“soon” is not a TTML time"),
        (ttml("<div/>", 'ttp:frameRate="0"'), "rate"),
        (ttml("<div>" * 5000 + "</div>" * 5000), "nested too deeply"),
        (b" " * (text.MAX_BYTES + 1), "larger than 20 MiB"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "large",
)
def test_bad_captions_are_refused_with_the_cause(read, content, cause):
    with pytest.raises(CaptionError, match=cause):
        read(content)


@given(st.lists(st.text("abäß<>&;019.", min_size=1, max_size=8), min_size=1, max_size=40))
def test_exported_webvtt_reads_back(read, words):
    transcript = make_transcript(" ".join(f"w{n}{word}" for n, word in enumerate(words)))
    assert read(render(transcript, "vtt")).text == transcript.text


@given(
    st.lists(st.tuples(st.integers(0, 59), st.integers(0, 59), st.text("ab -\n<1", max_size=12)), max_size=8)
)
def test_words_are_in_order_whatever_the_cues_times(read, timed):
    with contextlib.suppress(CaptionError):
        words = read(
            "".join(f"00:00:{a:02},000 --> 00:00:{b:02},000\n{text}\n\n" for a, b, text in timed)
        ).words
        times = [time for word in words for time in (word.start, word.end)]
        assert times == sorted(times)
