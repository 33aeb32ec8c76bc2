// Dictionaries for headers. `|` separates alternatives, among which the model chooses.
import { createWordMap, createWordSet } from '../../../common/english/index.ts';

/** Expanded wherever they occur in a header. */
export const ABBREVIATIONS = createWordMap(`abbr=abbreviation abbrev=abbreviation abr=abbreviation abv=alcohol_by_volume
  acc=accuracy|acceleration|account accel=acceleration acct=account addr=address adj=adjusted adm=administrative|admission
  admin=administrative agg=aggregate alc=alcohol alt=altitude|alternative amt=amount ann=annual approx=approximate
  apps=appearances|applications appt=appointment aqi=air_quality_index arr=arrival assoc=association ast=assists
  atk=attack att=attendance|attempts attend=attendance auth=author avg=average ave=average bal=balance batt=battery
  bldg=building blk=blocks bp=blood_pressure|boiling_point bpm=beats_per_minute cal=calories cals=calories
  cap=capacity|capitalization carb=carbohydrate carbo=carbohydrate carbs=carbohydrates cat=category|catalog
  ccy=currency cd=code cert=certificate|certification chg=change chol=cholesterol circ=circulation civ=civilian
  cnt=count cntry=country col=color comp=competition|company cond=condition|conductivity
  conf=conference|confidence config=configuration cont=continent corp=corporation ctr=center ctry=country cum=cumulative
  curr=currency|current cust=customer cyl=cylinders db=database dec=declination|December def=defense|definition
  dem=Democratic dens=density dep=departure depart=departure dept=department desc=description dest=destination
  dev=developer|development|deviation diam=diameter diff=difference|difficulty dir=director|direction
  disc=discovery|discount disch=discharge disp=displacement displ=displacement dist=distance div=division
  dob=date_of_birth dod=date_of_death dom=domestic dt=date dur=duration econ=economic edu=education educ=education
  eff=efficiency|effective ele=elevation elec=electricity elev=elevation emp=employee|employment eng=engine|English
  enr=enrollment enroll=enrollment ep=episode eps=episodes|earnings_per_share equip=equipment
  est=estimated|established estd=established exp=expectancy|experience|expenditure fac=facility fam=family
  fav=favorite fem=female fg=field_goal|field_goals flt=flight freq=frequency fy=fiscal_year gen=generation|general
  gov=government|governor govt=government grad=graduation|graduate grp=group hdi=Human_Development_Index hgt=height
  hh=household hosp=hospital hq=headquarters hrs=hours mens=men's womens=women's hs=high_school ht=height hwy=highway idx=index
  inc=income ind=industry infl=inflation info=information inns=innings inst=institution instr=instructor
  intl=international intro=introduction inv=invoice|inventory isa=is_a kos=knockouts lang=language langs=languages
  lat=latitude len=length lg=league lic=license lng=longitude loc=location locn=location lon=longitude lvl=level
  mag=magnitude maj=major|majority manuf=manufacturer max=maximum med=median|medical mem=memory mfg=manufacturer
  mfr=manufacturer mgr=manager min=minimum mkt=market mktcap=market_capitalization mo=month mort=mortality
  mpg=miles_per_gallon mtow=maximum_takeoff_weight nat=nationality|national natl=national nbr=number neg=negative
  nm=name nr=number num=number obp=on-base_percentage obs=observations occ=occupation opp=opponent orb=orbital
  org=organization orig=original|origin os=operating_system pax=passengers pc=per_capita pct=percentage perc=percentage
  percap=per_capita percent=percentage perf=performance pg=page pgs=pages plyr=player pmt=payment pop=population
  popn=population pos=position|part_of_speech ppg=points_per_game precip=precipitation pref=preferred|prefecture
  prep=preparation prereq=prerequisite pres=president|pressure prev=previous prob=probability
  prod=product|production prof=professor proj=project prom=prominence prop=proportion|property prov=province|provincial
  pt=point|patient pts=points pub=publication|publisher pwr=power qtr=quarter qty=quantity rbi=runs_batted_in
  reb=rebounds rec=record|receptions ref=referee|reference reg=region|registration|regular rel=release|religion
  rep=representative|Republican req=required res=resolution|result rev=revenue rgn=region rk=rank rnk=rank rtg=rating rnd=round
  rrp=recommended_retail_price msrp=list_price sal=salary sat=saturated|SAT sci=scientific scr=score scrn=screen
  seq=sequence slg=slugging_percentage sch=school yob=year_of_birth perfs=performances noms=nominations repos=repositories gms=games odo=odometer sp=special spd=speed src=source st=state std=standard stl=steals stn=station
  subcat=subcategory subj=subject subs=subscribers svc=service sym=symbol sys=system td=touchdowns tds=touchdowns
  tech=technology temp=temperature tm=team tot=total trans=trans|transmission trq=torque typ=type tz=time_zone
  unemp=unemployment univ=university val=value veh=vehicle vel=velocity ver=version vit=vitamin vol=volume
  vp=vice_president wgt=weight whse=warehouse wk=week wks=weeks wt=weight yds=yards yr=year yrs=years`);

/** Expanded only where they are the whole header of a numeric column. */
export const WHOLE_NUMERIC_HEADERS =
  createWordMap(`w=wins|width l=losses|length d=draws g=games|goals h=hits|height r=runs
  gp=games_played mp=matches_played pld=games_played played=games_played gf=goals_scored ga=goals_conceded
  goals_for=goals_scored goals_against=goals_conceded gd=goal_difference won=wins|won lost=losses|lost drawn=draws
  tied=ties win=wins|win loss=losses|loss draw=draws|draw hr=home_runs|heart_rate sb=stolen_bases so=strikeouts
  ab=at-bats era=era|earned_run_average gold=gold_medals|gold silver=silver_medals|silver bronze=bronze_medals|bronze
  boil=boiling_point melt=melting_point no=number long=longitude`);

/** The same for any other column. */
export const WHOLE_TEXT_HEADERS = createWordMap(
  'home=home_team|home away=away_team visitor=visiting_team cast=cast_member',
);

export const ACRONYMS =
  createWordSet(`abs ai api atc bmi cas ceo cfo co2 cpi cpu cto dna doi dvd ean esrb eu faa fbi fda fifa
  gdp gni gnp gpa gpl ibm gps gpu hiv hp iata ibu icao id ip ipa iq isbn isin iso isrc issn iucn iupac mlb mpaa mvp nasa nato nba
  ncaa nfc nfl nhl oecd orcid ram sku tv uefa uk un unesco upc url us usa usb vat vin`);

/** Words that keep a capital inside a sentence. */
export const CASED_WORDS = new Map(
  [
    ...createWordSet(`IMDb pH Elo Wi-Fi iOS YouTube Oscar Oscars Grammy Emmy Nobel Olympic Olympics Michelin Gini Mohs Pauling
    Metacritic Spotify Netflix Twitter Facebook Instagram Google Amazon Billboard Messier Bluetooth Android Linux Earth
    African American Arabic Asian Australian British Canadian Catholic Chinese Christian Czech Danish Dutch English
    European Finnish French German Greek Hebrew Hindi Hispanic Hungarian Indian Irish Italian Japanese Jewish Korean
    Latin Latino Muslim Norwegian Persian Portuguese Roman Russian Sanskrit Spanish Swedish Turkish Welsh Africa America
    Asia Australia Canada Europe France Germany India Japan January February April June July August September October
    November December`),
  ].map((word) => [word.toLowerCase(), word]),
).set('wifi', 'Wi-Fi');

/** The verbs of nouns that name events, where the suffix does not give them. */
export const EVENT_VERBS = createWordMap(`birth=born death=died construction=built build=built foundation=founded
  inception=founded publication=published discovery=discovered introduction=introduced production=produced
  dissolution=dissolved demolition=demolished coronation=crowned admission=admitted submission=submitted
  decision=decided inscription=inscribed acquisition=acquired marriage=married burial=buried closure=closed
  delivery=delivered ratification=ratified composition=composed arrival=arrived departure=departed sale=sold
  payment=paid flight=flew birthdate=born birthday=born`);
