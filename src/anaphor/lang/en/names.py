"""English conventions for the names of people."""

from anaphor.lang.language import Naming, nicknames, words

NAMING = Naming(
    particles=words("de du da di del della van von der den la le bin ibn al"),
    title_forms={"mister": "mr", "doctor": "dr", "prof": "professor", "capt": "captain", "col": "colonel"},
    first_name_titles=words("sir lady dame miss master aunt uncle cousin king queen prince princess brother sister"),
    formal_titles=words("sir lady"),
    exclusive_titles=words("mr sir lord master mrs miss lady"),
    nicknames=nicknames("""
        abigail:abby abraham:abe albert:bert,bertie alexander:alec,alex,sandy alfred:alf,alfie andrew:andy,drew
        ann:annie,nan anne:annie,nan anthony:tony barbara:babs benjamin:ben,benny catherine:cathy,kate,katie,kitty
        charles:charley,charlie,chuck charlotte:lottie christopher:chris,kit daniel:dan,danny david:dave,davy
        deborah:deb,debbie dorothy:dolly,dot edward:ed,eddie,ned,ted,teddy eleanor:nell,nelly ellen:nell,nelly
        elizabeth:bess,bessie,beth,betsy,betty,eliza,liz,lizzie,lizzy emily:em,emmy frances:fanny francis:frank
        frederick:fred,freddie,freddy george:georgie gregory:greg harriet:hattie henry:hal,hank,harry isabella:bella
        jacob:jake james:jamie,jem,jim,jimmy jennifer:jen,jenny john:jack,johnny jonathan:jon joseph:joe,joey
        josephine:jo,josie katherine:kate,kathy,katie,kitty lawrence:larry margaret:madge,maggie,meg,peggy
        martha:patty mary:molly,polly matthew:matt michael:mick,mike nathaniel:nat nicholas:nick oliver:noll,nolly,ollie
        patricia:pat,trish patrick:paddy,pat peter:pete philip:phil,pip rebecca:becky richard:dick,rick
        robert:bob,bobby,rob ronald:ron samuel:sam,sammy sarah:sally stephen:steve steven:steve susan:sue,susie
        theodore:ted,teddy thomas:tom,tommy timothy:tim victoria:vicky walter:walt william:bill,billy,will,willie
    """),
)
