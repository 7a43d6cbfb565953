"""The fixed phrases of English mail."""

from anaphor.lang.language import MailPhrases

MAIL = MailPhrases(
    headers={"from": "from", "to": "to", "subject": "subject", "sent": "date", "date": "date"},
    attribution=r"On .*\d(?: ?[AaPp]\.?[Mm]\.?)?(?: [A-Z]{3,4})?,? (\D.*?),? wrote:"
    r"|([^<>]{0,60}<\S+@\S+>) (?:wrote|writes):",
    closings=r"(?:(?:best|kind|warm|warmest|with best|with kind) )?(?:regards|wishes)|(?:all the )?best|cheers|love"
    r"|(?:many )?thanks(?: again)?|thank you|(?:yours )?(?:sincerely|faithfully|truly)|yours|take care",
    footers=r"sent from my |get outlook for ",
)
