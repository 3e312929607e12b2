"""Shared links."""

import base64
import json
import re
import zlib

import pytest

import critcore
from critcore import CritError
from critcore.stored import links
from critcore.text.outcome.terminal import outcome_text

# People keep links, so this one must go on opening whatever becomes of the tables or the format.
FORMAT_1 = (
    "1.eNqVU02P00AM_SvWXEmrtovKKjd2xcdhBUi7EgfowU3cdtSpJ5qPLVHV_46dNBuQoIJb_Gw_v2dPTia2MdHBlOa4Cc1rU5gNJpIQnX2mLqxSNO"
    "W3VWG2DrmS3GmoeXupWTui2vJWoLvLZwkLQAg-cy0FFbJQnExMfWNLUVCmH-klSH1wjwyYElZ7cy7-taHBENr_qD94kX1enQsT_DF2yhKKCUnvCF"
    "VwsqkL74LfE8MnH9Vn5Z3PQeCnHQELBhsnYokjRFvTEdsIyDWELIize5IVJGym0hqQt0q4XH7Pi9n85s1MwChsulDzUaZCFWyyFTo46tZUsqx758"
    "Nwm4lqmyyXknDe73Njyg26SGc5TaQqWc-9FzFlyplUWSZFzINIjXADXztilfMBrUhcwHAuuPdc245C058ZAlWypdAW0FA4IBMn14qbvTC9moMPIE"
    "YW88UcHh_AM0RfWdGeKKZYQE0NcUcsqSTbqvyhQRa2zI5ihMcctsIuYyKl2JXoQqdmpXYuzZ0bxoOuSJAc9P1NdMR4zyeJ4N2QnMIXjJHqUk6Wdj"
    "r_4IOg79E6RXvfojllZqpH2-q6CSLyD5x6ibXPQyaOKb12oRYRNjIhBypge22Eb8YzOVyTE85e8ejoN-Xdqx4qexdj5RU3526PtdXnNS7x8rp72N"
    "Tzmb7CZ3RZwuWtdqSAl5bLjL88zdpK1UzFXamTPxmWtyX88hdNh17OzonIn9l1fSw"
)


def packed(value):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(value).encode())).decode()


def test_a_link_of_format_1_still_opens():
    shown = links.decode(FORMAT_1)
    assert (shown["system"], shown["fate"], shown["rows"][0]["title"]) == ("wfrp4", "alive", "Broken Nose")
    assert shown["dice"] == [{"name": "head", "dice": "d100", "value": 68}]
    assert shown["sections"][0]["lines"][:2] == ["Loses 3 Wounds.", "Gains 2 Bleeding Conditions."]
    assert shown["pending"][0]["name"] == "endurance-test"


@pytest.mark.parametrize("system", critcore.systems(), ids=lambda system: system.id)
def test_a_link_reads_as_its_outcome_does(system):
    for seed in range(20):
        outcome = critcore.roll(system, system.data["example"]["inputs"], seed=seed).to_dict()
        link = links.encode(outcome)
        assert re.fullmatch(r"1\.[-\w]+", link, re.ASCII)
        assert outcome_text(links.decode(link)) == outcome_text(outcome)


@pytest.mark.parametrize("text", ["", "1", "1.", "1.é", "0" + FORMAT_1[1:], FORMAT_1[:-4], FORMAT_1[:99], packed([])])
def test_a_damaged_link_says_so(text):
    with pytest.raises(CritError, match="damaged or was cut short"):
        links.decode(text)


@pytest.mark.parametrize(
    "change",
    [
        {"fate": "undead"},
        {"facts": [1]},
        {"rows": None},
        {"sections": [{"row": 9, "lines": []}]},
        {"sections": [{"row": False, "lines": []}]},
        {"trace": [{"text": "", "die": -1}]},
        {"facts": ["x" * 300_000]},
    ],
)
def test_contents_that_do_not_fit_are_refused(change):
    with pytest.raises(CritError, match="damaged"):
        links.decode(packed(links.decode(FORMAT_1) | change))


def test_unknown_keys_are_dropped():
    assert links.decode(packed(links.decode(FORMAT_1) | {"extra": 1})) == links.decode(FORMAT_1)


def test_a_newer_format_asks_for_an_update():
    with pytest.raises(CritError, match="newer format 2"):
        links.decode("2" + FORMAT_1[1:])


def test_a_result_too_long_for_a_link():
    with pytest.raises(CritError, match="Copy it as text"):
        links.encode(links.decode(FORMAT_1) | {"facts": ["x" * 300_000]})
