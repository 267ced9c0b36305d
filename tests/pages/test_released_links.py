"""Links that the docs have given out still open on the same words."""

import pytest

WORDS_OF_LINK = {
    "/?section=same": "The same paper?",
    "/?section=triangle": "Some mistakes cannot be avoided",
    "/step?graph=planted&algorithm=kwikcluster&seed=0&step=2": "Pivot 17 asks about all 17 other nodes",
    "/?section=questions&size=4": "KwikCluster asks 500,500 queries",
    "/challenge?kind=loners&n=20&budget=48&noise=0&seed=1&view=class": (
        "Ask about up to 48 of the 190 pairs"
    ),
    "/step?graph=loners&algorithm=acc&alpha=0.6&seed=0&step=1&predict=on": "is drawn at random",
    "/compare?graph=loners&a=kwikcluster&b=acc&alpha=0.6&seed=0": "start on the same 24 nodes",
    "/step?graph=loners&algorithm=acc&alpha=0.6&seed=3&step=2": "a sample misses with probability 13%",
    "/tradeoff?section=alpha&graph=unequal&largest=40&clusters=45&noise=0.05&alpha=0.5&view=cost": (
        "7% of its guarantee"
    ),
    "/step?graph=few-large&algorithm=access&alpha=0.75&seed=0&step=24": (
        "the probes all miss with probability 79%"
    ),
    "/compare?graph=few-large&large=1&large_size=16&tiny=14&tiny_size=2&alpha=0.75&seed=0&step=6": (
        "the probes all miss with probability 61%"
    ),
    "/limits?section=map&power=1.5": "USERM costs OPT",
}


@pytest.mark.parametrize(("address", "words"), WORDS_OF_LINK.items())
def test_a_link_opens_its_picture(open_page, address, words):
    page = open_page(address)
    sentences = page.sentences if page.component("player/player") else []
    assert words in "\n".join([page.text, *sentences])
    assert not page.alerts
