"""links.py SOURCE: every link of the manual leads to a file, and to a heading if it names one."""
import pathlib
import re
import sys

SOURCE = pathlib.Path(sys.argv[1])


def prose(path):
    return re.sub(r"^```.*?^```", "", path.read_text(), flags=re.M | re.S)


def anchors(path):
    headings = re.findall(r"^#+ (.*)$", prose(path), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_sound(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


links = [(page, link) for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]
         for link in re.findall(r"\]\(([^):\s]+)\)", prose(page))]
broken = [f"{page.name}: {link}" for page, link in links if not is_sound(page, link)]
print(*broken, f"{len(broken)} of {len(links)} links are broken", sep="\n")
sys.exit(1 if broken or not links else 0)
