"""The ARPA text format, which every n-gram toolkit reads."""

from pathlib import Path

from recognizer.ngram.trigrams import BITS, Trigrams, ending_of, log10


def write_arpa(model: Trigrams, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(order.grams)}\n" for n, order in enumerate(model.orders, 1))
        for length, order in enumerate(model.orders, 1):
            file.write(f"\n\\{length}-grams:\n")
            ids = [ending_of(order.grams >> BITS * back, 1).tolist() for back in reversed(range(length))]
            logs = log10(order.probabilities).clip(max=0).tolist(), log10(order.backoffs).tolist()
            for probability, backoff, *gram in zip(*logs, *ids, strict=True):
                words = " ".join(model.words[word] for word in gram)
                file.write(f"{probability:.7f}\t{words}" + (f"\t{backoff:.7f}\n" if length < 3 else "\n"))
        file.write("\n\\end\\\n")
