-- A resource's `sleutel` is `organisatiecode/bronidentificatie`. Every link holds one, and leads to a row in this file.
CREATE TABLE export (naam TEXT NOT NULL, waarde);

CREATE TABLE organisaties (organisatiecode TEXT PRIMARY KEY, naam TEXT, laatstBijgewerkt TEXT, herkomst TEXT);

CREATE TABLE vergaderingen (
  sleutel TEXT PRIMARY KEY,
  organisatiecode TEXT NOT NULL REFERENCES organisaties,
  bronidentificatie TEXT NOT NULL,
  hoofdvergadering TEXT REFERENCES vergaderingen,
  naam TEXT,
  datum TEXT,
  aanvang TEXT,
  gremium TEXT,
  locatie TEXT,
  vergaderstatus TEXT,
  webpaginalink TEXT,
  sequenceNumber INTEGER,
  storedAt TEXT,
  data TEXT
);

CREATE TABLE agendapunten (
  sleutel TEXT PRIMARY KEY,
  organisatiecode TEXT NOT NULL REFERENCES organisaties,
  bronidentificatie TEXT,
  vergadering TEXT REFERENCES vergaderingen,
  hoofdagendapunt TEXT REFERENCES agendapunten,
  agendapuntnaam TEXT,
  volgnummer TEXT,
  indicatiebesloten INTEGER,
  webpaginalink TEXT,
  sequenceNumber INTEGER,
  storedAt TEXT,
  data TEXT
);

CREATE TABLE informatieobjecten (
  sleutel TEXT PRIMARY KEY,
  organisatiecode TEXT NOT NULL REFERENCES organisaties,
  bronidentificatie TEXT NOT NULL,
  titel TEXT,
  datum TEXT,
  bestandsurl TEXT,
  formaat TEXT,
  webpaginalink TEXT,
  sequenceNumber INTEGER,
  storedAt TEXT,
  data TEXT
);

CREATE TABLE overige (
  sleutel TEXT NOT NULL,
  resourceType TEXT NOT NULL,
  organisatiecode TEXT NOT NULL REFERENCES organisaties,
  bronidentificatie TEXT NOT NULL,
  vergadering TEXT REFERENCES vergaderingen,
  naam TEXT,
  datum TEXT,
  webpaginalink TEXT,
  sequenceNumber INTEGER,
  storedAt TEXT,
  data TEXT,
  PRIMARY KEY (sleutel, resourceType)
);

CREATE TABLE vergadering_informatieobjecten (
  vergadering TEXT REFERENCES vergaderingen,
  informatieobject TEXT REFERENCES informatieobjecten,
  PRIMARY KEY (vergadering, informatieobject)
) WITHOUT ROWID;

CREATE TABLE agendapunt_informatieobjecten (
  agendapunt TEXT REFERENCES agendapunten,
  informatieobject TEXT REFERENCES informatieobjecten,
  PRIMARY KEY (agendapunt, informatieobject)
) WITHOUT ROWID;

CREATE TABLE gerelateerde_informatieobjecten (
  informatieobject TEXT REFERENCES informatieobjecten,
  gerelateerd TEXT REFERENCES informatieobjecten,
  PRIMARY KEY (informatieobject, gerelateerd)
) WITHOUT ROWID;

CREATE TABLE intrekkingen (
  sleutel TEXT,
  resourceType TEXT,
  organisatiecode TEXT REFERENCES organisaties,
  bronidentificatie TEXT,
  op TEXT NOT NULL,
  verwijderreden TEXT,
  toelichting TEXT,
  geredigeerdeSequenceNumbers TEXT,
  sequenceNumber INTEGER,
  storedAt TEXT
);

-- What belongs to what, as either of the two says it. The kinds are the tables' names.
CREATE TEMP TABLE claims (parent_kind TEXT, parent TEXT, child_kind TEXT, child TEXT, is_by_child INTEGER);
