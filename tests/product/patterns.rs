//! Patterns for random scenarios of every system: one regular expression for each line.

pub const PLAUSIBLE: &str = r"system = 'plausible'
caster\.pa = [1-5]
(caster\.mp = [12]?[0-9])?
(caster\.boosts = \[\{ pa = [01], mp = [0-4], regen = '(d3|2|d4-2)' \}\])?
(target\.level = '([1-9]|2d4|d10\+3)'|target\.levels = \[[1-9](, 1?[0-9]){0,3}\])
spell\.casts = [1-4]
spell\.dice = '(1|2|max|best|optimal|level/3|min\(pa, mp/4\))'
spell\.collapse_penalty = [01]\.5
(rules\.die = [2-8])?
(rules\.success_cost = '(level|score-dice)')?
(rules\.failure_cost = '(0|score/2|dice)')?
rules\.collapse_at_zero = (true|false)";

pub const HOTT: &str = r"system = 'hott'
caster\.class = '(magus|magician)'
caster\.aides = [0-3]
caster\.bad_going = (true|false)
target\.cleric_near = (true|false)
target\.troop = '(god|hero|magician|knights|hordes|cleric|paladin|flyers|beasts)'
target\.terrain = '(open|rough|wood)'
target\.water = '(none|still)'
spell\.strike = (true|false)
spell\.casts = [1-5]
rules\.roll_pips = (true|false)
rules\.roll_per_cleric = (true|false)";

pub const DANCE: &str = r"system = 'dance'
caster = \{ skill = [1-9]?[0-9], mp = 1?[0-9], fatigue = [12]?[0-9], reserve = [0-2] \}
target\.count = [1-6]
spell = \{ points = [1-4], tries = [1-9] \}
(rules\.warm_up = '(Xd2!o|X-d4|2d6kh1)')?
rules\.recast_cost = '(0|1|X)'
rules\.skill_rounds_tire = (true|false)";

pub const SMITH: &str = r"system = 'smith'
caster = \{ smithing = [1-9][0-9], ceremony = [5-9]0, enchant = [5-9]0, sorcery = [1-9]0, pow = 1[0-9], mp = 1?[0-9], forge = 'd(10|20|50|100)' \}
target\.pow = [12][0-9]
spell\.intensity = [3-6]
spell\.tries = [1-4]
(spell\.medium = 'air'|spell\.existing = [01]\nspell\.sacrifice = [0-2])
(spell\.donor_ceremony = [1-9]0)?
(spell\.wielder_pow = [5-9])?
spell\.contacts = [0-4]
rules\.forge_helps = '(smithing|all)'";

pub const CHANT: &str = r"system = 'chant'
caster = \{ skill = [1-9][0-9], mp = 1?[0-9], staff_pow = 16, reserve = [01] \}
target = \{ con = [1-9], severity = '(mild|serious)'(, damage = [12][0-9], count = [1-5], siz = [1-9])? \}
spell\.effect = '(cure|bless|protect|trait|virtue|purify|cure-disease|regenerate)'
spell\.level = [1-4]
spell\.casts = [1-4]
spell\.attention = [0-3]
rules\.failure_cost = [01]
(rules\.purify = 'Xd3')?
(rules\.regenerate_cost = 'd6-2')?";

pub const UNDEAD: &str = r"system = 'chant'
caster = \{ skill = [4-9]0, pow = 1[0-6], mp = [3-9], staff_pow = 9 \}
target\.undead = \[\{ name = 'a', count = [12], pow = '([1-9]|d3\+1)' \}(, \{ name = 'b', pow = '(1[0-9]|d2\*6)' \})?\]
spell = \{ effect = 'reduce-undead', level = [1-3], casts = [12], order = '(random|listed|weakest|strongest)', stop_when_cleared = (true|false) \}
rules\.sharing = '(one-roll|roll-each|pool)'
(rules\.undead_targets = '(X|dX-1)')?
rules\.drain_lasts = (true|false)
rules\.routed_leave = (true|false)
rules\.destroyed_at_zero = (true|false)";

pub const SORCERY: &str = r"system = 'sorcery'
caster = \{ sorcery = (1[0-9]|2[0-5]), mp = [12]?[0-9], pow = [12][0-4], reserve = [0-2] \}
(target\.pow = [12][0-4])?
spell = \{ points = [1-9], casts = [1-6], stop_on_success = (true|false) \}
rules\.ties_win = (true|false)
rules\.failure_cost = [01]
rules\.fumble_cost = '(X|2\*X)'";

pub const CUSTOM: &str = r"system = 'custom'
spell\.casts = [1-4]
rules\.start = \{ a = '([1-9]|d4)', b = '(0|a-2|d2)' \}
(rules\.while = '(a > 0|a != b|a \+ b < 12 and b > -3)')?
rules\.roll = \{ r = '(2d4|d6 \+ a|\(min\(abs\(a\), 3\)\)d3|3d4kh2 - b)', s = '(r|r - d2|if\(r > 3, d3, 0\))' \}
rules\.outcome = \[\{ name = 'x', when = '(r >= 5|r == s|d2 == 1|r - 4)', set = \{ a = '(b|a - 1|a \+ d2|a \* 40)', b = '(a|s)' \}, stop = (true|false) \}(, \{ name = 'y', set = \{ b = 'b \+ 1' \} \})?\]";

pub const POOLS: &str = r"system = 'custom'
caster = \{ bonus = ([0-2]|'d2'), lucky = (true|false) \}
spell\.casts = [1-3]
rules\.start = \{ n = '([2-4]|d3)' \}
(rules\.while = '(n > 0|power < 9|attempts < 2 or x > 0)')?
rules\.lookup = \{ f = \{ '\.\.2' = '(0|it|n)', '3\.\.4' = '(1|d2 \+ it|f\(it - 2\))', '5\.\.' = '(2|d3)' \} \}
rules\.roll\.p = '(\(n\)d(3|4|\{0,0,1,3\})|4d4kh3|3d4rr1|each\(n, d3 \+ caster\.bonus\)|pool\(d3!o, 2d2\))'
rules\.roll\.q = '(p|2d3e|reroll\(p < 3\)|pool\(p, d4\)|if\(caster\.lucky, reroll\(p == 1\), p\))'
rules\.tally = \{ power = '(q|highest\(q, 2\)|covered\(q, 5\)|f\(lowest\(p\)\))', odd = '(matches\(p\) > 1|straight\(q\)|count\(p == highest\(q\)\)|ceil\(p / 3\) - n)' \}
rules\.outcome = \[\{ name = 'x', when = '(count\(q >= 3\) >= 2|p > q|matches\(q\) == 2|f\(highest\(p\)\) > 1)', set = \{ n = '(n - 1|count\(p >= 2\))' \}, stop = (true|false) \}\]
(rules\.after = \{ n = '(min\(4, n \+ x\)|n - count\(q == 1\))' \})?";

pub const CURE_PLANS: &str = r"system = 'chant'
caster = \{ skill = [3-9]0, mp = [2-9], staff_pow = (9|16), reserve = [01] \}
target = \{ con = [1-9], damage = 1?[1-9], siz = [1-9] \}
spell\.effect = '(cure|cure|purify)'
(spell\.levels = \[[1-4](, [1-3]){0,2}\]|spell\.level = '(min\(3, mp\)|1 \+ attempts|3 - successes|1 \+ left/5|optimal)'|spell\.level = 'optimal'\nspell\.aim = '(-rounds|successes >= 2|success\*4 - mp_spent)')
spell\.casts = [1-4]
rules\.failure_cost = [01]";

pub const UNDEAD_PLANS: &str = r"system = 'chant'
caster = \{ skill = [4-9]0, pow = 1[0-6], mp = [2-6], staff_pow = [49] \}
target\.undead = \[\{ name = 'a', count = [12], pow = '([1-6]|d2\+1)' \}(, \{ name = 'b', pow = [2-9] \})?\]
spell\.effect = 'reduce-undead'
(spell\.levels = \[[1-3](, [12]){0,2}\]|spell\.level = '(min\(2, mp\)|left|2 - successes|1 \+ attempts)'|spell\.level = 'optimal'\nspell\.aim = '(destroyed|cleared|stun_rounds|cleared and mp_left >= 1|routed\.a - standing)')
spell\.casts = [1-3]
spell\.order = '(random|listed|weakest|strongest)'
spell\.stop_when_cleared = (true|false)
rules\.routed_leave = (true|false)";

pub const CHOOSING: &str = r"system = 'custom'
spell\.casts = [1-4]
spell\.aim = '(x|mana|-harm|x >= 2|x > 0 and mana > 1|3\*x - harm)'
rules\.start = \{ mana = '([2-6]|d4)' \}
(rules\.while = '(mana > 0|x < 2)')?
rules\.roll\.seen = '(0|d4|2d3)'
rules\.roll\.c = 'choose\((0, 1|1, 3|-1, 1|0, max\(0, min\(mana, 2\)\))\)'
rules\.roll\.r = '(d6 \+ c|\(abs\(c\)\)d4|count\(\(abs\(c\) \+ 1\)d6 >= 4\) \* 2)'
(rules\.roll\.again = 'choose\(0, 1\)'\nrules\.tally\.second = 'again \* \(r - 2\)')?
rules\.tally\.harm = '(c|seen \* c|d2 - c)'
rules\.outcome = \[\{ name = 'x', when = '(r >= 4|r \+ seen > 5|r == seen)', set = \{ mana = '(mana - c|mana - 1)' \}, stop = (true|false) \}\]";

/// Small enough to be exact, with a caster of any system on either side.
pub const ENCOUNTER: &str = r"system = 'encounter'
rules\.rounds = [23]
rules\.first = '(party|foes|coin)'
(rules\.frontage = 1)?
(rules\.one_parry = true)?
(rules\.parry_while_casting = false)?
(rules\.blows_from_behind = false)?
(rules\.rest_mp = 'd2-1'\nrules\.rest_hp = 1)?
(rules\.chant = \{ routed_leave = false, drain_lasts = (true|false), chant_rounds = 'd2-1' \})?
\[\[party\]\]
name = 'guard'
count = [01]
hp = [12]
attack = [3-6]0
damage = 2
(parry = 30)?
picks = '(random|listed|weakest)'
\[\[party\]\]
name = 'caster'
hp = [23]
pow = 1[0-4]
mp = [23]
behind = (true|false)
(attack = 40\ndamage = 1\nparry = 20)?
(chooses = true)?
(magic = 'chant'\nskill = 80\nstaff_pow = 4\n(concentration = 50\n)?plan = \[\{ effect = '(cure|bless|protect)', level = 1, once = true \}, \{ effect = 'reduce-undead', level = '(1|min\(2, mp\))', order = '(random|weakest)' \}\]|magic = 'dance'\nskill = 80\nfatigue = [2-4]\nplan = \[\{ points = 1, (heal|damage) = 'X' \}\]|magic = 'smith'\nsorcery = 70\nplan = \[\{ when = 'wounds > 0', intensity = 1, heal = 1 \}, \{ intensity = 2, fells = true \}\]|magic = 'sorcery'\nsorcery = 14\nplan = \[\{ points = 'min\(mp, enemies\)', damage = 'X' \}\]|magic = 'plausible'\npa = 2\nplan = \[\{ level = 2, dice = '(best|max)', damage = 2 \}\])
\[\[foes\]\]
name = 'skeleton'
count = [0-2]
hp = 2
undead = true
pow = '(2|10|d2)'
attack = 40
damage = '(1|d2)'
arrives = [12]
\[\[foes\]\]
name = 'witch'
scene = [12]
hp = 2
(pow = 10)?
(magic = 'plausible'\npa = 1\nmp = 4\nchooses = (true|false)\nplan = \[\{ when = 'round < 3', level = 3, damage = 1 \}\])?";

pub const PATTERNS: [&str; 13] = [
    PLAUSIBLE,
    HOTT,
    DANCE,
    SMITH,
    CHANT,
    UNDEAD,
    SORCERY,
    CUSTOM,
    POOLS,
    CURE_PLANS,
    UNDEAD_PLANS,
    CHOOSING,
    ENCOUNTER,
];
