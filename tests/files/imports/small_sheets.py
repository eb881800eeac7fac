"""Short sheets that the tests vary."""

BARE = "Anna;Jörg;Cem\n30;;\n;-48;\n;;72\n20;;\n"
NUMBERED = "Nr.;Anna;Jörg;Cem\n1;30;;\n2;;-48;\n3;;;72\n4;20;;\n"
SUMMED = NUMBERED + "Summe;50;-48;72\n"


def by_name(rows):
    return "\n".join(["Spieler;Punkte", *rows.split()])
