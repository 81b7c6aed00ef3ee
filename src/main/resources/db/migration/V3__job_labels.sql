alter table jobs add column label varchar(200);
