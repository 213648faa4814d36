-- SQLite has no statistics here, and would read all links again for each row. CROSS JOIN and INDEXED BY fix its plan.

CREATE TEMP TABLE live (kind TEXT, sleutel TEXT, PRIMARY KEY (kind, sleutel)) WITHOUT ROWID;
INSERT OR IGNORE INTO live
  SELECT 'vergaderingen', sleutel FROM vergaderingen
  UNION ALL SELECT 'agendapunten', sleutel FROM agendapunten
  UNION ALL SELECT 'informatieobjecten', sleutel FROM informatieobjecten
  UNION ALL SELECT 'overige', sleutel FROM overige;

CREATE TEMP TABLE links AS SELECT claims.* FROM claims
  CROSS JOIN live AS above ON above.kind = parent_kind AND above.sleutel = parent
  CROSS JOIN live AS below ON below.kind = child_kind AND below.sleutel = child
  WHERE (parent_kind, parent) <> (child_kind, child);
CREATE INDEX links_down ON links (parent, parent_kind);
CREATE INDEX links_up ON links (child, child_kind);

-- All that lies under a meeting by way of its items and motions. A part of a meeting has its own documents.
CREATE TEMP TABLE parts (sleutel TEXT, kind TEXT, vergadering TEXT, PRIMARY KEY (sleutel, kind, vergadering)) WITHOUT ROWID;
WITH RECURSIVE below (sleutel, kind, vergadering) AS (
  SELECT child, child_kind, parent FROM links WHERE parent_kind = 'vergaderingen'
  UNION
  SELECT child, child_kind, vergadering FROM below
    CROSS JOIN links INDEXED BY links_down ON parent = sleutel AND parent_kind = kind
    WHERE kind IN ('agendapunten', 'overige')
)
INSERT INTO parts SELECT * FROM below;

-- Where they disagree, a resource's own word goes first.
UPDATE vergaderingen SET hoofdvergadering = (
  SELECT parent FROM links INDEXED BY links_up
  WHERE child = vergaderingen.sleutel AND child_kind = 'vergaderingen' AND parent_kind = 'vergaderingen'
  ORDER BY is_by_child DESC, parent
);
UPDATE agendapunten SET
  hoofdagendapunt = (
    SELECT parent FROM links INDEXED BY links_up
    WHERE child = agendapunten.sleutel AND child_kind = 'agendapunten' AND parent_kind = 'agendapunten'
    ORDER BY is_by_child DESC, parent
  ),
  vergadering = coalesce(
    (
      SELECT parent FROM links INDEXED BY links_up
      WHERE child = agendapunten.sleutel AND child_kind = 'agendapunten' AND parent_kind = 'vergaderingen'
      ORDER BY is_by_child DESC, parent
    ),
    (SELECT min(parts.vergadering) FROM parts WHERE parts.sleutel = agendapunten.sleutel AND kind = 'agendapunten')
  );
UPDATE overige SET vergadering = (
  SELECT min(parts.vergadering) FROM parts WHERE parts.sleutel = overige.sleutel AND kind = 'overige'
);

INSERT INTO vergadering_informatieobjecten SELECT vergadering, sleutel FROM parts WHERE kind = 'informatieobjecten';
INSERT OR IGNORE INTO agendapunt_informatieobjecten
  SELECT parent, child FROM links WHERE parent_kind = 'agendapunten' AND child_kind = 'informatieobjecten'
  UNION ALL
  SELECT item.parent, motion.child FROM links AS item
    CROSS JOIN links AS motion INDEXED BY links_down ON motion.parent = item.child AND motion.parent_kind = 'overige'
    WHERE item.parent_kind = 'agendapunten' AND item.child_kind = 'overige' AND motion.child_kind = 'informatieobjecten';
INSERT OR IGNORE INTO gerelateerde_informatieobjecten
  SELECT child, parent FROM links WHERE parent_kind = 'informatieobjecten' AND child_kind = 'informatieobjecten';

INSERT OR IGNORE INTO organisaties (organisatiecode)
  SELECT organisatiecode FROM vergaderingen
  UNION SELECT organisatiecode FROM agendapunten
  UNION SELECT organisatiecode FROM informatieobjecten
  UNION SELECT organisatiecode FROM overige
  UNION SELECT organisatiecode FROM intrekkingen WHERE organisatiecode IS NOT NULL;

CREATE INDEX agendapunten_per_vergadering ON agendapunten (vergadering);
CREATE INDEX vergaderingen_per_informatieobject ON vergadering_informatieobjecten (informatieobject);
CREATE INDEX agendapunten_per_informatieobject ON agendapunt_informatieobjecten (informatieobject);
