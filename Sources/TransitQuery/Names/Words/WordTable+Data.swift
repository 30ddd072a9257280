import TransitModel

// Everything is written as `NameFolding` folds it: in lower case, with no accents. No place's name belongs here.
extension WordTable {
    /// Commas separate meanings, and the words of one meaning stand for each other. A word may have several meanings.
    ///
    /// The words that a visitor translates, such as "airport", are one meaning in all languages.
    static let meanings: [(role: WordRole, words: String)] = [
        (
            .link,
            """
            and at und et y en och og ir un ja es ve si dan και con esquina esq angolo ecke, the, of, on, near, by, \
            de, del, dels, della, delle, dei, degli, da, do, dos, das, di, du, des, la, le, les, el, il, au, aux, am, \
            an, der, im
            """
        ),
        (
            .side,
            """
            before, after, opposite opp, fronte, frente, northbound nb, southbound sb, eastbound eb, westbound wb, \
            inbound, outbound, nearside ns, farside fs
            """
        ),
        (
            .berth,
            """
            bay, platform plat, track, gate, stand, stance, berth, dock, gleis gl, steig, bussteig bstg, bahnsteig, \
            quai, voie, anden, darsena, plataforma, spor, lage, laituri, perron peron, binario, stallo, nastupiste
            """
        ),
        (
            .station,
            """
            station stn sta stasjon bahnhof bhf bf gare gara estacion estacao estacio stazione staz stotis stacija \
            dworzec dw nadrazi nadr stanica asema stesen stasiun istasyonu вокзал станция ст 駅 えき eki 역 站, \
            stop, stage, halt, haltestelle hst, arret, parada, paragem, fermata, halte, stotele, pietura, przystanek, \
            zastavka, hallplats, holdeplass, pysakki, duragi, остановка ост, terminal term terminus, \
            line ligne linie linea linha, \
            tram tramway tramvaj tramwaj tranvia streetcar strassenbahn трамвай, \
            metro subway underground tube ubahn метро, lrt, mrt, \
            train rail railway railways rly tren treno trem zug bahn sbahn, \
            bus autobus autobuses onibus автобус バス 버스, ferry
            """
        ),
        (
            .street,
            """
            street st str, avenue ave av avenida avda avinguda avn, avenues aves avs, road rd, boulevard blvd bd boul \
            bulevar bulvaris bulv, drive dr, lane ln, court ct, crescent cres cr, terrace ter terr tce, highway hwy, \
            parkway pkwy pky, turnpike tpke, expressway expy, freeway fwy, way wy, trail trl, close cl, \
            strasse str straat, gasse, allee, chaussee ch, weg, laan ln, rue r rua, route rte rt, chemin ch, \
            impasse imp, calle c cl, carrera cra kr, calzada calz, carretera ctra carr, carrer c, paseo po passeig pg, \
            camino cno, travessa tv trav, estrada estr, rodovia rod, alameda al, via v, viale vle, corso cso, \
            ulica ul ulice улица ул, aleja al, prospektas pr prospekts prosp проспект пр, gatve g, iela, plentas pl, \
            utca u, gata gt gatan, veien vn vei veg vegen vagen vej, katu, tie, jalan jln jl, caddesi cad cd
            """
        ),
        (
            .square,
            """
            square sq, place pl, plaza plz pza pl placa, platz pl, plein pln, plac pl, praca pca pc, \
            piazza pza p piazzale, namesti nam, площадь пл, \
            square platz plein plac placa praca piazza namesti piata trg torg площадь, largo, circle cir
            """
        ),
        (
            .hub,
            """
            junction jn jct junc, central ctrl centrale centraal sentral, hauptbahnhof hbf hb, \
            hlavni hl hlavna glowny glowna, centraal cs, centralstation c, interchange, exchange exch, hub
            """
        ),
        (
            .landmark,
            """
            center centre ctr cntr centro centrum zentrum ztr, city, town, downtown, main, union, village vlg, \
            crossing xing, cross, district dist, park pk parc parco parque pq pque, gardens gdns, garden gdn, \
            jardim jd jardin, beach bch plage playa praia spiaggia, bridge br brg, \
            market mkt marche mercado mercato markt, mall, shopping, tower, hall, hotel, cinema, grande, campus, \
            university univ uni u universitat universite universidad universidade universita univerzita universiteit \
            uniwersytet universiti, college coll, school sch, \
            hospital hosp hopital ospedale krankenhaus krkh kh ziekenhuis nemocnice szpital sjukhus sykehus, \
            medical med, building bldg, library lib bibliotheque biblioteca bibliothek, \
            theater theatre teatro divadlo teatr, museum musee museo museu muzeum, \
            stadium stade stadio stadion estadio, church eglise iglesia igreja chiesa kirche kerk kostel, \
            cathedral cathedrale catedral cattedrale duomo, castle chateau castillo castello schloss, memorial mem, \
            county co, community comm, industrial ind, international intl, national natl, friedhof friedh, \
            abzweig abzw, siedlung siedl, colonia col, conjunto cj conj, osiedle os, \
            doctor dr doutor doktor, professor prof profesor, general gen gral gal, \
            president pres presidente pdte, coronel cel, tenente ten, engenheiro eng, ingeniero ing, senador sen, \
            governador gov, marechal mal, padre pe, junior jr
            """
        ),
        (
            .qualifier,
            """
            north n nord norte noord, south s sud sur sul zuid, east e est ost este leste oost, west w ouest oeste ovest, \
            northeast ne, northwest nw, southeast se, southwest sw, oriente ote, poniente pte, \
            upper upr, lower lwr, great gt, little, new, old, neu, alt, nuevo, nueva, novo, nova, nuovo, nuova, nieuw, \
            nouveau, vieux, petit, petite, grand, gross, klein, \
            viejo, alto, alta, bajo, baja, haut, bas, ober, unter, \
            saint st sankt sint, sainte ste, san s sao, santa sta, santo sto, \
            airport arpt apt aeroport aeroporto aeropuerto flughafen luchthaven lufthavn flygplats lentoasema letiste \
            lentokentta lotnisko аэропорт, port pt, harbor harbour hbr, point pt, fort ft, mount mt mont, mountain mt mtn, \
            island is isl, lake lk, creek crk, valley vly, heights hts, hills, springs spgs, cantonment cantt, \
            vila vl, porte pte, faubourg fg fbg, number no nr, \
            1 first, 2 second, 3 third, 4 fourth, 5 fifth, 6 sixth, 7 seventh, 8 eighth, 9 ninth, 10 tenth, \
            11 eleventh, 12 twelfth
            """
        ),
    ]

    /// What "main" and "central" may stand for in front of "station".
    static let mainStationWords: [String] = ["central", "hauptbahnhof", "hlavni"]

    /// Lone letters that mean "and" or "at" between two names, and are initials or directions elsewhere.
    static let joiningLetters: [String] = ["a", "e", "i", "и", "і"]

    /// Vehicles of two words, whose first means something else by itself. The second may go on, as in U-Bahnhof.
    static let twoWordVehicles: [(first: String, second: String)] = [("u", "bahn"), ("s", "bahn"), ("light", "rail")]

    /// Articles that an apostrophe joins to the next word, as in l'Opéra.
    static let elidedArticles: [String] = ["l", "d", "all", "dell", "dall"]

    /// Endings of compound words, as in Yorckstraße, each with the short form that it is compared by.
    static let endings: [(long: String, short: String)] = [
        ("strasse", "str"), ("straat", "str"), ("bahnhof", "bf"), ("bhf", "bf"), ("platz", "pl"), ("plein", "pl"),
        ("gasse", "g"), ("gatan", "g"), ("gata", "g"), ("veien", "vn"), ("vegen", "vn"), ("vagen", "vn"),
        ("駅", ""), ("ばす停", ""), ("정류장", ""), ("역", ""), ("站", ""),
    ]

    /// What scripts without spaces run into a name to say where at it a stop is: in front, or at one of its exits.
    static let sideEndings: [String] = ["前", "東口", "西口", "南口", "北口", "中央口", "东口", "앞"]

    /// How long a landmark's short form may be where it begins a compound, as in Uniplatz.
    static let lengthsOfClippedWords: ClosedRange<Int> = 3...4

    /// What may follow the digits of an ordinal number, as in 14th and 1er.
    static let ordinalEndings: [String] = ["st", "nd", "rd", "th", "er", "re", "eme", "o"]

    /// The modes that a word for a vehicle means. Empty for any other word.
    static func modes(meantBy word: Word) -> [Mode] {
        switch word.identity {
        case "tram": [.tram, .cableTram]
        case "metro": [.subway, .monorail]
        case "train": [.rail]
        case "bus": [.bus, .trolleybus, .coach]
        case "ferry": [.ferry]
        default: []
        }
    }
}
