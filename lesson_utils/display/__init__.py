"""How things are shown: the one look, HTML, the explorers' mechanism and its server extension."""
