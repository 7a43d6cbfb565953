"""The fixed phrases of German mail."""

from anaphor.lang.language import MailPhrases

MAIL = MailPhrases(
    headers={"von": "from", "an": "to", "betreff": "subject", "gesendet": "date", "datum": "date"},
    attribution=r"Am .*\d.* schrieb (.+):|(.{1,120}?) schrieb am .*\d.*:",
    closings=r"(?:mit )?(?:(?:viele|liebe|beste|herzliche|freundliche|schöne)[nm]? )?gr(?:ü|ue|u)(?:ß|ss)(?:en?)?"
    r"|[lv]g|mfg|(?:vielen )?danke?(?: und gruß)?|hochachtungsvoll",
    footers=r"von meinem \w+ gesendet|gesendet von meinem ",
)
