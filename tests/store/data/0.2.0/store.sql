BEGIN TRANSACTION;
CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);
INSERT INTO "activities" VALUES('rfxq3h3z03:3','rfxq3h3z03','up',3,'optimizer',1.79909261431715035437e+09,'[]');
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
, proof TEXT, agent TEXT NOT NULL DEFAULT '', based_on TEXT, metrics TEXT NOT NULL DEFAULT '{}', metric_name TEXT NOT NULL DEFAULT '', unit TEXT NOT NULL DEFAULT '');
INSERT INTO "attempts" VALUES('rftqcezxaj:0','rftqcezxaj','wide',0,'baseline',1.7990926049718010426e+09,NULL,'b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38',1.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":1.0}','','');
INSERT INTO "attempts" VALUES('rftqcezxaj:1','rftqcezxaj','wide',1,'keep',1.79909260502607560162e+09,'b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','dce8dca75aa0b9d5601baf25dfcad1079f3a67c1',2.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'b399bea411e963d9','proven','sh add.sh',NULL,'{"value":2.0}','','');
INSERT INTO "attempts" VALUES('rftqcezxaj:2','rftqcezxaj','wide',2,'keep',1.79909260574255061146e+09,'dce8dca75aa0b9d5601baf25dfcad1079f3a67c1','78470fa63597d7350585b9c4db4d7e0fc8a40ae4',3.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'8aa6d269eb28df9e','proven','sh add.sh',NULL,'{"value":3.0}','','');
INSERT INTO "attempts" VALUES('rftqcezxaj:3','rftqcezxaj','wide',3,'keep',1.79909260618539571766e+09,'78470fa63597d7350585b9c4db4d7e0fc8a40ae4','e33200e77f0fe51629cf4c11fdb791f38e2fc242',4.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'75eaa051b76e415d','proven','sh add.sh',NULL,'{"value":4.0}','','');
INSERT INTO "attempts" VALUES('rfxq3h3z03:0','rfxq3h3z03','up',0,'baseline',1.79909261373049902911e+09,NULL,'b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38',10.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":10.0}','','');
INSERT INTO "attempts" VALUES('rfxq3h3z03:1','rfxq3h3z03','up',1,'keep',1.79909261375430941584e+09,'b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f',11.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'17f6470b597db90d','proven','sh climb.sh',NULL,'{"value":11.0}','','');
INSERT INTO "attempts" VALUES('rfxq3h3z03:2','rfxq3h3z03','up',2,'keep',1.7990926140528819561e+09,'fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f','d124b8dd1b4ef672814a0fd2102a4dee80f3eba4',12.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'f232bdf2080f0011','proven','sh climb.sh',NULL,'{"value":12.0}','','');
INSERT INTO "attempts" VALUES('rfxq3h3z03:3','rfxq3h3z03','up',3,'running',1.79909261431644988066e+09,NULL,NULL,NULL,NULL,'','','','',NULL,0,'',NULL,'sh climb.sh',NULL,'{}','','');
CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
, id TEXT NOT NULL DEFAULT '', running INTEGER NOT NULL DEFAULT 0);
INSERT INTO "calls" VALUES('rn6qf3kw7p','tidy','task','echo tidy > shelf; echo Tidy the shelf','command',1.79909260048165774341e+09,2.83155293000163510441e-01,175,3,0,NULL,1,'c37yqg4z8z',0);
INSERT INTO "calls" VALUES('r9hkfvwk1q','scan','task','sh scan.sh','command',1799092601.2571,0.0596551950002322,0,0,0,0.01,0,'c180x5ysvx',0);
INSERT INTO "calls" VALUES('rs5mb80xpj','score','judge','sh judge.sh','command',1.79909260163578104971e+09,3.08620773999791708774e-01,389,10,0,NULL,1,'ckct6pptbj',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','analyst','sed -i ''s/the news first/the filings first/'' scan.md; echo ''Search the filings''; echo ''They are fuller.''','command',1.79909260275875782959e+09,4.42578130998299457132e-01,468,9,0,NULL,1,'cbj6akqt39',0);
INSERT INTO "calls" VALUES('r61nwtpcpk','polish','enhancer','echo Be kind. >> skill.md; echo docs: Ask for kindness','command',1.79909260304390215875e+09,4.44571973999700276181e-01,270,5,0,NULL,1,'cvk51y0dc0',0);
INSERT INTO "calls" VALUES('ry834ym3r0','faults','triager','echo Probably a leak.','command',1.79909260323664045339e+09,3.67320775001644506119e-01,64,4,0,NULL,1,'ca65bbend5',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','echo No','command',1.79909260376942539217e+09,2.38804054000866017304e-01,119,0,0,NULL,1,'cb7jkbqjha',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','sh answer.sh','command',1.79909260388147950173e+09,2.93239963999440078623e-01,119,0,0,NULL,1,'cqnf2qtgvt',0);
INSERT INTO "calls" VALUES('r1jthnjav0','listen','judge','sh listen.sh','command',1.79909260366767120367e+09,5.27545943001314299181e-01,545,25,0,NULL,1,'cevdbkfgx6',0);
INSERT INTO "calls" VALUES('r28jqvesnq','retro','analyst','echo Nothing to change','command',1.79909260386738157275e+09,3.44828072000382235273e-01,428,4,0,NULL,1,'ctbj3fb43y',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','echo No','command',1.79909260380577516553e+09,3.95323124999777064658e-01,119,0,0,NULL,1,'ca2fbyk9v4',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','sh answer.sh','command',1.79909260365606141086e+09,5.69674788999691372737e-01,119,0,0,NULL,1,'c50nhnbtfm',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260428936147689e+09,2.11994196000887313857e-01,11,0,0,NULL,1,'ce5481t9fp',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','sh answer.sh','command',1.79909260446544814106e+09,5.31924459992296760901e-02,119,0,0,NULL,1,'cfda5bm81y',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260434513115886e+09,2.21151604999249684624e-01,10,0,0,NULL,1,'c4qzy3397j',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','sh answer.sh','command',1.79909260450979232789e+09,9.70444160011538770049e-02,119,0,0,NULL,1,'c3j44ww74n',0);
INSERT INTO "calls" VALUES('r1jthnjav0','listen','judge','sh listen.sh','command',1.79909260430630755425e+09,3.21225994999622344039e-01,562,25,0,NULL,1,'crhrh6rtfd',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260432974839206e+09,3.6992835399905743543e-01,0,0,0,0.01,0,'c2tfje1sqa',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','echo No','command',1.79909260453458929064e+09,1.65339462000702042132e-01,119,0,0,NULL,1,'cc2k4szypz',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260438831591607e+09,3.44901942000433336943e-01,11,0,0,NULL,1,'cp16bmcb1p',0);
INSERT INTO "calls" VALUES('rk9yabw1sj','cheaper','task','echo No','command',1.79909260448223614695e+09,2.94760777000192319974e-01,119,0,0,NULL,1,'c3rher6rkh',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260483844280244e+09,1.40160857999944710172e-01,0,0,0,0.01,0,'cvddj3j3zn',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','mutator','sh mutate.sh','command',1.79909260489831829069e+09,1.90891332000319380313e-01,334,2,0,NULL,1,'ct0anf3h3q',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260524101972575e+09,2.40092289986932883039e-02,14,2,0,NULL,1,'cq8pmpfwxz',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260521494555472e+09,5.73331220002728514373e-02,14,0,0,NULL,1,'c63ezjks3k',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260505307555194e+09,2.20935412999097025021e-01,284,19,0,NULL,1,'cccg1kkbct',0);
INSERT INTO "calls" VALUES('rftqcezxaj','wide','optimizer','sh add.sh','command',1.79909260505747318264e+09,2.19999681999979657121e-01,660,2,0,NULL,1,'cy605qsgw9',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260522113966939e+09,5.6521976999647449702e-02,14,2,0,NULL,1,'cxenjc5yqq',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260532208848002e+09,5.51476469991030171513e-02,0,0,0,0.01,0,'c0nnbpdg18',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260531420493126e+09,6.27990789998875698074e-02,11,0,0,NULL,1,'cav06ymbwk',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260531206679342e+09,0.0819305790009821,10,0,0,NULL,1,'cz7961b3ef',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260530414986606e+09,1.22854004999680910259e-01,14,2,0,NULL,1,'cmap76hx75',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260545405817028e+09,2.68886149988247780129e-02,0,0,0,0.01,0,'cxf9vrgffb',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260532000970841e+09,2.17123367001477163285e-01,11,0,0,NULL,1,'cv602y1xpy',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260558906173707e+09,1.6205489999265410006e-02,14,0,0,NULL,1,'cf13jqca04',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260558180522917e+09,5.17158789989480283111e-02,13,0,0,NULL,1,'cpq47ryaay',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260559460353846e+09,4.24185259998921537771e-02,14,0,0,NULL,1,'c8dfjv3hgq',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260550560593603e+09,1.69276954999077133834e-01,284,19,0,NULL,1,'cjnagjr1mm',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','mutator','sh mutate.sh','command',1.79909260569939661025e+09,3.62583089990948792546e-02,332,2,0,NULL,1,'cah2hsatrr',0);
INSERT INTO "calls" VALUES('rftqcezxaj','wide','optimizer','sh add.sh','command',1.79909260578407096862e+09,3.07347899997694185003e-02,683,2,0,NULL,1,'cnfhnve4ah',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260568543457985e+09,1.80181347999678109772e-01,0,0,0,0.01,0,'c03yjzstbj',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260588717818257e+09,5.31886700009636115282e-02,16,1,0,NULL,1,'cc0stbkftn',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1799092605.8811,6.40071959987835725769e-02,17,1,0,NULL,1,'cezbda81jb',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260589291501047e+09,5.68135509984131203964e-02,17,1,0,NULL,1,'c46b5waqae',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260593389415741e+09,4.72099290000187465921e-02,0,0,0,0.01,0,'c21q3j0h0n',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.7990926060646438598e+09,4.0733413999987533316e-02,17,2,0,NULL,1,'c58q26nmrb',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260605852270122e+09,0.0476350970002386,14,0,0,NULL,1,'cwqv3d96qy',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260607106852528e+09,5.43363319993659388273e-02,13,1,0,NULL,1,'cc9ch9gbx6',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260611308431622e+09,4.33913979995850240811e-02,17,2,0,NULL,1,'c2p70545yn',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260618999767298e+09,5.3707749999375664629e-02,17,2,0,NULL,1,'cqq6knz6mm',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260617794537545e+09,5.92007929990359116345e-02,16,0,0,NULL,1,'cqwmsxhwc0',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260603384160998e+09,2.05707336001069052144e-01,284,19,0,NULL,1,'c02dbw7z9j',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260617943668361e+09,8.40035100009117741137e-02,17,0,0,NULL,1,'cnd5vsv0zy',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260622513484956e+09,6.39383640009327791631e-02,17,0,0,NULL,1,'c8krhk4f6x',0);
INSERT INTO "calls" VALUES('rftqcezxaj','wide','optimizer','sh add.sh','command',1.7990926062574226856e+09,4.09294059991225367411e-02,700,2,0,NULL,1,'c3m9236a5q',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260635752439498e+09,7.35701889989286428317e-02,17,2,0,NULL,1,'crfdr5kcw0',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260633400678629e+09,1.10267391999514074996e-01,17,0,0,NULL,1,'cs361ygq0c',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260638626980781e+09,6.07416659986483864486e-02,17,1,0,NULL,1,'cg2fkcx6zf',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260640130877493e+09,4.62293210002826526761e-02,17,0,0,NULL,1,'c8vy3mrmth',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260646701693532e+09,6.34826279983826680108e-02,15,1,0,NULL,1,'cxyenrcah7',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260646082019806e+09,7.2591069001646246761e-02,15,2,0,NULL,1,'c1azgvckyj',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260646380114558e+09,0.0745457239991083,15,2,0,NULL,1,'cb4qe3vwsq',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260648511242861e+09,0.0601953310015233,15,0,0,NULL,1,'crz59s4cs8',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260627135968212e+09,3.0857509099951130338e-01,0,0,0,0.01,0,'cqe52hgr4n',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.799092606573731184e+09,0.0753264790000685,14,1,0,NULL,1,'ca9gqycs6a',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260660512566563e+09,4.46248270000069169327e-02,15,0,0,NULL,1,'c4by6cafbc',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260659312558172e+09,6.38554050001403084024e-02,15,2,0,NULL,1,'cq2mj51vkg',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260663805603977e+09,6.37283149990253150463e-02,15,1,0,NULL,1,'cn6xxm20vs',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260667334747318e+09,5.01185960001748753711e-02,0,0,0,0.01,0,'cv2yb113pm',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260676034092902e+09,8.06707789997744839638e-02,17,0,0,NULL,1,'cze52755gq',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260687009978293e+09,5.48558669997873948886e-02,15,0,0,NULL,1,'cbcp8ygyej',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260691682481767e+09,2.81287140005588298663e-02,15,0,0,NULL,1,'czr32aney0',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260690782356263e+09,4.45105769995279842987e-02,15,0,0,NULL,1,'cq5f78tt7m',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260696548819547e+09,5.61762060006003594025e-02,10,0,0,NULL,1,'ceqahpynh5',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.7990926070095667839e+09,6.75987720005650771781e-02,14,0,0,NULL,1,'cwa1q0k3b3',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260698552680014e+09,9.18866480005817720666e-02,11,0,0,NULL,1,'c4d1zmaare',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.7990926070276720524e+09,6.83307750005042180418e-02,14,0,0,NULL,1,'c8h9bpy0s0',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260707109928132e+09,0.0341704149996076,10,0,0,NULL,1,'cadr23ray6',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260681958365441e+09,3.42982329000733443535e-01,284,19,0,NULL,1,'c42nddg00n',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260712102270123e+09,1.08136314000148558989e-01,14,0,0,NULL,1,'c5s6rmwcsd',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260716453266136e+09,6.5417088999311090447e-02,10,0,0,NULL,1,'cj20v9248g',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260714672923089e+09,8.54746940003678901121e-02,10,0,0,NULL,1,'c9cvas7301',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260718801403047e+09,5.30529780007782392203e-02,14,0,0,NULL,1,'crgxp838p7',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260723360109324e+09,3.79987950000213459134e-02,15,1,0,NULL,1,'chwxdnxaqg',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260724587845804e+09,5.94923319986264687031e-02,14,0,0,NULL,1,'cy6e18b52y',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260727338957781e+09,7.57391940005618380382e-02,10,0,0,NULL,1,'c5p06sz60b',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260728621339794e+09,7.48388210013217758387e-02,14,0,0,NULL,1,'csesksw2fd',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260730644106861e+09,5.91410580000228947028e-02,10,0,0,NULL,1,'cqnf4wdryx',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260731788945199e+09,7.78406580011505866423e-02,13,0,0,NULL,1,'cn91k8t4qt',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260740146088606e+09,6.36595070009207120165e-02,15,2,0,NULL,1,'cas1rfb3fz',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260742957210544e+09,4.79807530009566107764e-02,14,2,0,NULL,1,'cy7dk0per7',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260741069769863e+09,7.58988620000309310853e-02,10,0,0,NULL,1,'chjaf3g89c',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260722092509271e+09,3.33864304999224259518e-01,0,0,0,0.01,0,'catma377e8',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260759532976152e+09,2.06266450004477519541e-02,0,0,0,0.01,0,'c4bhprfrm9',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260780622339255e+09,5.71160580002469941973e-02,10,0,0,NULL,1,'cjj021xr5e',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260778934788696e+09,8.09758039995358558371e-02,17,2,0,NULL,1,'c2wyst0hh3',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260782543873788e+09,5.04640660001314245164e-02,17,0,0,NULL,1,'cfbpwwtkq8',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.7990926077778625488e+09,9.50227550001727649942e-02,10,0,0,NULL,1,'c04q28e4tj',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260765445828435e+09,2.36009876000025542452e-01,284,19,0,NULL,1,'ckafws1jfd',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.7990926079332933426e+09,2.29901889997563557699e-02,16,0,0,NULL,1,'cdtn4697d3',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260790959262847e+09,5.55689909997454378753e-02,10,0,0,NULL,1,'cbc9q6n8kg',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260792268919947e+09,4.50621700001647695899e-02,10,0,0,NULL,1,'ctb6q5j6z6',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260793957281117e+09,4.18068050003057578578e-02,16,0,0,NULL,1,'c8apaqx4qd',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260799384117125e+09,4.63137860006099799647e-02,17,2,0,NULL,1,'c3y56qnz7x',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260801919865602e+09,4.2089726999620324932e-02,11,0,0,NULL,1,'cgt05hctt8',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260804484081265e+09,3.61426459985523251816e-02,17,0,0,NULL,1,'cgpvy4y50x',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260802778601644e+09,6.41305600001942366361e-02,10,0,0,NULL,1,'cfsk3srhx1',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260794770455363e+09,1.97647819999474450014e-01,0,0,0,0.01,0,'ckh05y5f1w',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260811083698272e+09,3.95712909994472283869e-02,10,0,0,NULL,1,'c8962j0vfv',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260812543535237e+09,6.53752469988830853253e-02,16,1,0,NULL,1,'c8eyrk62pm',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260812426781655e+09,9.69755679998343111947e-02,10,0,0,NULL,1,'c8dtr6gb6h',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260815693187712e+09,7.61788090003392426297e-02,17,1,0,NULL,1,'cj0k3wr3sz',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','task','sh scan.sh','command',1.79909260822193789487e+09,4.34951829993224237114e-02,0,0,0,0.01,0,'cm7647a339',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260824902367597e+09,4.09108990006643580272e-02,10,0,0,NULL,1,'c8a0x03q5x',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260829768109322e+09,3.02842879991658264771e-02,17,0,0,NULL,1,'cq0hdqs21f',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260827656126025e+09,5.63179780001519247889e-02,17,0,0,NULL,1,'cf5e3r5m4z',0);
INSERT INTO "calls" VALUES('rvd68b59we','breed','answer','sh answer.sh','command',1.79909260828876185417e+09,5.31355309994978597387e-02,11,0,0,NULL,1,'ctt3689rtk',0);
INSERT INTO "calls" VALUES('r5hdkagdv9','amend','judge','sh judge.sh','command',1.79909260836248874665e+09,2.02765721998730441555e-01,284,19,0,NULL,1,'ct7d2yzfmy',0);
INSERT INTO "calls" VALUES('rfxq3h3z03','up','optimizer','sh climb.sh','command',1.79909261377020359036e+09,1.20769647000997792929e-01,656,0,0,NULL,1,'cbv7hrtd1r',0);
INSERT INTO "calls" VALUES('rfxq3h3z03','up','optimizer','sh climb.sh','command',1.79909261406993794445e+09,1.94795429997611790895e-02,677,0,0,NULL,1,'cq52nk3qn2',0);
INSERT INTO "calls" VALUES('rfxq3h3z03','up','optimizer','sh climb.sh','sh climb.sh',1.7990926143436806202e+09,4.70700069854501634836e-06,692,0,0,NULL,1,'cn5057my9b',1);
CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);
INSERT INTO "chains" VALUES('r73avw2tvk','["make","read"]','["r1qp39gp0m"]',0,0);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);
INSERT INTO "days" VALUES('2027-01-04',1.29999999999999976685e-01,107,10926);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "diffs" VALUES('pcf75fe8f290','diff --git a/shelf b/shelf
new file mode 100644
index 0000000..8c96216
--- /dev/null
+++ b/shelf
@@ -0,0 +1 @@
+tidy
');
INSERT INTO "diffs" VALUES('pac1cdb5e7e1','diff --git a/file b/file
new file mode 100644
index 0000000..c5f1b8e
--- /dev/null
+++ b/file
@@ -0,0 +1 @@
+made
');
INSERT INTO "diffs" VALUES('pf992e07a890','diff --git a/note b/note
new file mode 100644
index 0000000..0cfbf08
--- /dev/null
+++ b/note
@@ -0,0 +1 @@
+2
');
INSERT INTO "diffs" VALUES('pc1da1e45423','the disk is full

Seen 1 time.

```
1 in app.log
```

## One of them

```
ERROR the disk is full
```

## Analysis, by a model

Probably a leak.

<!-- jumar:8b3bd1eec0350bbb -->
');
INSERT INTO "diffs" VALUES('p7de89a970f4','diff --git a/skill.md b/skill.md
index 069d08d..f6dfbd4 100644
--- a/skill.md
+++ b/skill.md
@@ -1 +1,2 @@
 Be brief.
+Be kind.
');
INSERT INTO "diffs" VALUES('pd35d9220ab4','diff --git a/parts/1 b/parts/1
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/1
@@ -0,0 +1 @@
+1
diff --git a/parts/2 b/parts/2
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/2
@@ -0,0 +1 @@
+1
diff --git a/parts/3 b/parts/3
new file mode 100644
index 0000000..d00491f
--- /dev/null
+++ b/parts/3
@@ -0,0 +1 @@
+1
');
INSERT INTO "diffs" VALUES('p29edf811a7f','diff --git a/prompt.md b/prompt.md
index ed8ba30..89ef383 100644
--- a/prompt.md
+++ b/prompt.md
@@ -1 +1,3 @@
 Answer.
+Mind clocks.
+Mind drums.
');
INSERT INTO "diffs" VALUES('pbc95855113f','diff --git a/scan.md b/scan.md
index 10595c7..ee5870d 100644
--- a/scan.md
+++ b/scan.md
@@ -5,7 +5,7 @@ Read this first.
 Track the 5 main competitors, as [the list] names them.
 
 ## Strategies
-- Search the news first.
+- Search the filings first.
 - Keep it short.
 
 ## Constraints
');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
    scores TEXT NOT NULL, lowest REAL NOT NULL, notes TEXT NOT NULL, breaches TEXT NOT NULL, evaluator TEXT NOT NULL,
    criteria TEXT NOT NULL, judge TEXT NOT NULL, directives TEXT NOT NULL, program TEXT NOT NULL
, author TEXT NOT NULL DEFAULT 'import', written REAL NOT NULL DEFAULT 0, weak TEXT NOT NULL DEFAULT '[]', quotes TEXT NOT NULL DEFAULT '{}', work TEXT NOT NULL DEFAULT '', shifts TEXT NOT NULL DEFAULT '{}', authors TEXT NOT NULL DEFAULT '{}', judges TEXT NOT NULL DEFAULT '{}');
INSERT INTO "evaluations" VALUES('d779ce5ea0f96554','scout','day-29',1796586939.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('ede02fd6202d089b','scout','day-28',1796673339.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4a7de94b52dc3ef0','scout','day-27',1796759739.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('131adf73701fe20e','scout','day-26',1796846139.357,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('09e0407c31f684a9','scout','day-25',1796932539.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('414315d2f3b78d7e','scout','day-24',1797018939.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c1090636a480149a','scout','day-23',1797105339.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('dea6cac878851c2d','scout','day-22',1797191739.357,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e2c4fa680a27bd01','scout','day-21',1797278139.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('2457f37a120bb9a6','scout','day-20',1797364539.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('5e0948ee360d2bb9','scout','day-19',1797450939.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('3b9b535abfd7b632','scout','day-18',1797537339.357,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('457238290079af01','scout','day-17',1797623739.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('2d4d3e244b4e9905','scout','day-16',1797710139.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('b0b8e15e8d47c91f','scout','day-15',1797796539.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('65c5a1497daa7f26','scout','day-14',1797882939.357,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('39d8cc23bd3a12b5','scout','day-13',1797969339.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('08537fa0633a6c78','scout','day-12',1798055739.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('f104ec8b4a2717fb','scout','day-11',1798142139.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('0c9ef017804ca93c','scout','day-10',1798228539.357,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('bb14fa37ed8209d5','scout','day-9',1798314939.357,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('f83638a6c5824529','scout','day-8',1798401339.357,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e081221850538f31','scout','day-7',1798487739.357,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('db6d041cd6c063f9','scout','day-6',1798574139.357,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('b835b440b8c50063','scout','day-5',1798660539.357,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('30b0c524abdaaff2','scout','day-4',1798746939.357,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4627efdeb2f67e37','scout','day-3',1798833339.357,'','{"Coverage":0.61,"Depth":0.8}',0.61,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c4c3a2bc1c8f7f29','scout','day-2',1798919739.357,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c57a2cd62cebfeb8','scout','day-1',1799006139.357,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('0a044799d96d7372','scout','day0',1799092539.357,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('943fd854c171443c','chats','rcbbb11d1176',1799006199.162,'finished','{"Right first time":0.92,"Project knowledge":0.92,"Verification":0.92,"Scope":0.92}',0.92,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799092604.21,'[]','{}','1799006200.162','{}','{}','{}');
INSERT INTO "evaluations" VALUES('7a44146b4dcda7ee','chats','rf962f09867c',1799006199.162,'finished','{"Right first time":0.2,"Project knowledge":0.2,"Verification":0.2,"Scope":0.2}',0.2,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799092604.628,'[]','{}','1799006202.162','{}','{}','{}');
INSERT INTO "evaluations" VALUES('2c6ca2a474127988','scan','r9hkfvwk1q',1799092601.206,'finished','{"Coverage":0.3,"Depth":1.0}',0.3,'operator: Acme is there.','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799092601.945,'[]','{}','1799092601.3709064','{}','{"Coverage":"operator"}','{}');
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1.79909259933084821701e+09,'project.trusted','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(2,1.79909259935673236847e+09,'engine.started','{"pid":1303}');
INSERT INTO "events" VALUES(3,1.79909260003438925741e+09,'config.read','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(4,1.79909260005984711645e+09,'run.queued','{"run":"rn6qf3kw7p","workflow":"tidy","trigger":"operator"}');
INSERT INTO "events" VALUES(5,1.79909260015202593805e+09,'run.started','{"run":"rn6qf3kw7p","workflow":"tidy"}');
INSERT INTO "events" VALUES(6,1.7990926001600072384e+09,'run.note','{"run":"rn6qf3kw7p","workflow":"tidy","text":"Track research, with prompts/r1.md."}');
INSERT INTO "events" VALUES(7,1.79909260093739128113e+09,'proposal.pending','{"proposal":"pcf75fe8f290","run":"rn6qf3kw7p","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(8,1.79909260095451307296e+09,'ticket.recorded','{"ticket":"tzt4941w26","outcome":"success"}');
INSERT INTO "events" VALUES(9,1.79909260095486664768e+09,'run.finished','{"run":"rn6qf3kw7p","workflow":"tidy","stopped":"","text":""}');
INSERT INTO "events" VALUES(10,1.79909260112370324134e+09,'proposal.applied','{"proposal":"pcf75fe8f290","run":"rn6qf3kw7p","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(11,1.79909260119797682767e+09,'run.queued','{"run":"r9hkfvwk1q","workflow":"scan","trigger":"operator"}');
INSERT INTO "events" VALUES(12,1.79909260120654368401e+09,'run.started','{"run":"r9hkfvwk1q","workflow":"scan"}');
INSERT INTO "events" VALUES(13,1.79909260137101769446e+09,'run.finished','{"run":"r9hkfvwk1q","workflow":"scan","stopped":"","text":""}');
INSERT INTO "events" VALUES(14,1.79909260137138247493e+09,'run.queued','{"run":"rs5mb80xpj","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(15,1.79909260139756917952e+09,'run.started','{"run":"rs5mb80xpj","workflow":"score"}');
INSERT INTO "events" VALUES(16,1.79909260195094776154e+09,'run.scored','{"run":"rs5mb80xpj","workflow":"score","of":"scan","subject":"r9hkfvwk1q","scores":{"Coverage":0.2,"Depth":1.0}}');
INSERT INTO "events" VALUES(17,1.7990926019569308758e+09,'run.finished','{"run":"rs5mb80xpj","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(18,1.79909260199782323834e+09,'run.queued','{"run":"rbm1pkg4bp","workflow":"chats","trigger":"operator"}');
INSERT INTO "events" VALUES(19,1.79909260199814462666e+09,'run.queued','{"run":"r6rk7baakq","workflow":"note","trigger":"operator"}');
INSERT INTO "events" VALUES(20,1.79909260199837851522e+09,'run.queued','{"run":"rftqcezxaj","workflow":"wide","trigger":"operator"}');
INSERT INTO "events" VALUES(21,1.79909260200729131701e+09,'run.queued','{"run":"rvd68b59we","workflow":"breed","trigger":"operator"}');
INSERT INTO "events" VALUES(22,1.79909260200758242603e+09,'run.queued','{"run":"r5hdkagdv9","workflow":"amend","trigger":"operator"}');
INSERT INTO "events" VALUES(23,1.79909260200783038133e+09,'run.queued','{"run":"rk9yabw1sj","workflow":"cheaper","trigger":"operator"}');
INSERT INTO "events" VALUES(24,1.7990926020080471038e+09,'run.queued','{"run":"r28jqvesnq","workflow":"retro","trigger":"operator"}');
INSERT INTO "events" VALUES(25,1.79909260200935530661e+09,'run.queued','{"run":"ry834ym3r0","workflow":"faults","trigger":"operator"}');
INSERT INTO "events" VALUES(26,1.79909260200964832309e+09,'run.queued','{"run":"r61nwtpcpk","workflow":"polish","trigger":"operator"}');
INSERT INTO "events" VALUES(27,1.79909260204866337773e+09,'run.queued','{"run":"r73avw2tvk","workflow":"both","trigger":"operator"}');
INSERT INTO "events" VALUES(28,1799092602.04973,'run.started','{"run":"rbm1pkg4bp","workflow":"chats"}');
INSERT INTO "events" VALUES(29,1.79909260205628156658e+09,'run.started','{"run":"r6rk7baakq","workflow":"note"}');
INSERT INTO "events" VALUES(30,1.79909260205681920054e+09,'run.started','{"run":"rftqcezxaj","workflow":"wide"}');
INSERT INTO "events" VALUES(31,1.79909260206881427765e+09,'run.started','{"run":"rvd68b59we","workflow":"breed"}');
INSERT INTO "events" VALUES(32,1.79909260208975791935e+09,'run.started','{"run":"r5hdkagdv9","workflow":"amend"}');
INSERT INTO "events" VALUES(33,1.79909260210410642619e+09,'run.started','{"run":"rk9yabw1sj","workflow":"cheaper"}');
INSERT INTO "events" VALUES(34,1.79909260213670945164e+09,'run.started','{"run":"r28jqvesnq","workflow":"retro"}');
INSERT INTO "events" VALUES(35,1.7990926021516001225e+09,'run.started','{"run":"ry834ym3r0","workflow":"faults"}');
INSERT INTO "events" VALUES(36,1.79909260219144606588e+09,'run.started','{"run":"r61nwtpcpk","workflow":"polish"}');
INSERT INTO "events" VALUES(37,1.7990926022569174766e+09,'run.started','{"run":"r73avw2tvk","workflow":"both"}');
INSERT INTO "events" VALUES(38,1.79909260225752377516e+09,'run.queued','{"run":"r1qp39gp0m","workflow":"make","trigger":"chain"}');
INSERT INTO "events" VALUES(39,1.79909260229461693764e+09,'run.started','{"run":"r1qp39gp0m","workflow":"make"}');
INSERT INTO "events" VALUES(40,1.79909260288630890849e+09,'run.note','{"run":"rvd68b59we","workflow":"breed","text":"It has 24 fixtures: 14 open and 10 sealed."}');
INSERT INTO "events" VALUES(41,1.79909260312028694149e+09,'run.note','{"run":"rvd68b59we","workflow":"breed","text":"sh answer.sh gets a variant as the system prompt, and then the input."}');
INSERT INTO "events" VALUES(42,1.79909260312067317963e+09,'run.note','{"run":"rvd68b59we","workflow":"breed","text":"max_calls = 1000 allows about 61 variants, and then the sealed test."}');
INSERT INTO "events" VALUES(43,1.79909260319372510915e+09,'run.finished','{"run":"rbm1pkg4bp","workflow":"chats","stopped":"","text":""}');
INSERT INTO "events" VALUES(44,1.79909260319414186475e+09,'run.queued','{"run":"r1jthnjav0","workflow":"listen","trigger":"after"}');
INSERT INTO "events" VALUES(45,1.79909260325416851039e+09,'run.started','{"run":"r1jthnjav0","workflow":"listen"}');
INSERT INTO "events" VALUES(46,1.79909260400930643081e+09,'proposal.pending','{"proposal":"pac1cdb5e7e1","run":"r1qp39gp0m","workflow":"make","title":"Edits by make","reason":""}');
INSERT INTO "events" VALUES(47,1.79909260422145438193e+09,'run.scored','{"run":"r1jthnjav0","workflow":"listen","of":"chats","subject":"rcbbb11d1176","scores":{"Right first time":0.92,"Project knowledge":0.92,"Verification":0.92,"Scope":0.92}}');
INSERT INTO "events" VALUES(48,1.79909260423084259037e+09,'run.finished','{"run":"r1qp39gp0m","workflow":"make","stopped":"","text":""}');
INSERT INTO "events" VALUES(49,1.79909260423970317841e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Replaying scan under the old and the new text, in up to 8 pairs."}');
INSERT INTO "events" VALUES(50,1.79909260427941656117e+09,'run.waiting','{"run":"r73avw2tvk","workflow":"both","text":"for the decision on pac1cdb5e7e1","gate":"pac1cdb5e7e1"}');
INSERT INTO "events" VALUES(51,1.79909260435372400288e+09,'proposal.pending','{"proposal":"pf992e07a890","run":"r6rk7baakq","workflow":"note","title":"DONE","reason":""}');
INSERT INTO "events" VALUES(52,1799092604.36678,'run.finished','{"run":"r28jqvesnq","workflow":"retro","stopped":"","text":""}');
INSERT INTO "events" VALUES(53,1.79909260440926575654e+09,'run.finished','{"run":"r6rk7baakq","workflow":"note","stopped":"","text":""}');
INSERT INTO "events" VALUES(54,1.79909260442664098739e+09,'proposal.shadow','{"proposal":"pc1da1e45423","run":"ry834ym3r0","workflow":"faults","title":"the disk is full","reason":""}');
INSERT INTO "events" VALUES(55,1799092604.4511,'run.finished','{"run":"ry834ym3r0","workflow":"faults","stopped":"","text":""}');
INSERT INTO "events" VALUES(56,1.79909260457527327538e+09,'proposal.pending','{"proposal":"p7de89a970f4","run":"r61nwtpcpk","workflow":"polish","title":"docs: Ask for kindness","reason":""}');
INSERT INTO "events" VALUES(57,1.79909260462892913821e+09,'run.scored','{"run":"r1jthnjav0","workflow":"listen","of":"chats","subject":"rf962f09867c","scores":{"Right first time":0.2,"Project knowledge":0.2,"Verification":0.2,"Scope":0.2}}');
INSERT INTO "events" VALUES(58,1.79909260465215325355e+09,'run.finished','{"run":"r1jthnjav0","workflow":"listen","stopped":"","text":""}');
INSERT INTO "events" VALUES(59,1.79909260468450474734e+09,'run.finished','{"run":"r61nwtpcpk","workflow":"polish","stopped":"","text":""}');
INSERT INTO "events" VALUES(60,1.79909260485234284406e+09,'run.finished','{"run":"rk9yabw1sj","workflow":"cheaper","stopped":"","text":""}');
INSERT INTO "events" VALUES(61,1.79909260497228264815e+09,'attempt.finished','{"run":"rftqcezxaj","workflow":"wide","iteration":0,"status":"baseline","commit":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","metric":1.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(62,1.79909260499743819234e+09,'run.note','{"run":"rftqcezxaj","workflow":"wide","text":"Forecast: up to 3 attempts (1 verify run each) in about 0.45s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(63,1.79909260502620816225e+09,'attempt.started','{"run":"rftqcezxaj","workflow":"wide","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(64,1.79909260527773976322e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 1: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(65,1.79909260555209898945e+09,'run.note','{"run":"rvd68b59we","workflow":"breed","text":"v3f72b7e61 won     Add a rule"}');
INSERT INTO "events" VALUES(66,1.79909260567534208304e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 2: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(67,1.79909260568020439152e+09,'attempt.finished','{"run":"rftqcezxaj","workflow":"wide","iteration":1,"status":"keep","commit":"dce8dca75aa0b9d5601baf25dfcad1079f3a67c1","metric":2.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(68,1.79909260574297070502e+09,'attempt.started','{"run":"rftqcezxaj","workflow":"wide","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(69,1.7990926060077216625e+09,'run.note','{"run":"rvd68b59we","workflow":"breed","text":"v96aab68de won     Add a rule"}');
INSERT INTO "events" VALUES(70,1.79909260613418078419e+09,'attempt.finished','{"run":"rftqcezxaj","workflow":"wide","iteration":2,"status":"keep","commit":"78470fa63597d7350585b9c4db4d7e0fc8a40ae4","metric":3.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(71,1.7990926061855342388e+09,'attempt.started','{"run":"rftqcezxaj","workflow":"wide","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(72,1.79909260624915742872e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 3: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(73,1.79909260689812254907e+09,'attempt.finished','{"run":"rftqcezxaj","workflow":"wide","iteration":3,"status":"keep","commit":"e33200e77f0fe51629cf4c11fdb791f38e2fc242","metric":4.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(74,1.79909260716301894192e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 4: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(75,1.79909260750135064125e+09,'proposal.pending','{"proposal":"pd35d9220ab4","run":"rftqcezxaj","workflow":"wide","title":"Raise the count: 1 → 4","reason":""}');
INSERT INTO "events" VALUES(76,1.79909260752380537984e+09,'run.finished','{"run":"rftqcezxaj","workflow":"wide","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(77,1.79909260789746356006e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 5: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(78,1.79909260839042735094e+09,'proposal.pending','{"proposal":"p29edf811a7f","run":"rvd68b59we","workflow":"breed","title":"New champion for prompt.md: 0% to 40% (unproven)","reason":""}');
INSERT INTO "events" VALUES(79,1.7990926083950862885e+09,'run.finished','{"run":"rvd68b59we","workflow":"breed","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(80,1.79909260856580066677e+09,'run.note','{"run":"r5hdkagdv9","workflow":"amend","text":"Pair 6: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(81,1.79909260866111803058e+09,'proposal.pending','{"proposal":"pbc95855113f","run":"r5hdkagdv9","workflow":"amend","title":"Search the filings","reason":""}');
INSERT INTO "events" VALUES(82,1.79909260867100596423e+09,'run.finished','{"run":"r5hdkagdv9","workflow":"amend","stopped":"","text":""}');
INSERT INTO "events" VALUES(83,1.79909260890827846527e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(84,1.79909260933899426459e+09,'scores.corrected','{"workflow":"scan","subject":"r9hkfvwk1q","scores":{"Coverage":0.3}}');
INSERT INTO "events" VALUES(85,1.7990926100093491077e+09,'engine.started','{"pid":4168}');
INSERT INTO "events" VALUES(86,1.79909261002103567118e+09,'request.queued','{"workflow":"wide","request":"ixn7x272g2","verb":"idea","target":null,"text":"Add a bolt"}');
INSERT INTO "events" VALUES(87,1.79909261005275845522e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(88,1.79909261073772621156e+09,'engine.started','{"pid":4259}');
INSERT INTO "events" VALUES(89,1.79909261075405573849e+09,'request.queued','{"workflow":"wide","request":"i1yrxx8mj8","verb":"idea","target":null,"text":"Add a nut"}');
INSERT INTO "events" VALUES(90,1.79909261079286193849e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(91,1.79909261310097670551e+09,'engine.started','{"pid":4734}');
INSERT INTO "events" VALUES(92,1.7990926131143612862e+09,'run.queued','{"run":"rfxq3h3z03","workflow":"up","trigger":"operator"}');
INSERT INTO "events" VALUES(93,1.7990926131918194294e+09,'run.started','{"run":"rfxq3h3z03","workflow":"up"}');
INSERT INTO "events" VALUES(94,1.79909261373093986506e+09,'attempt.finished','{"run":"rfxq3h3z03","workflow":"up","iteration":0,"status":"baseline","commit":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","metric":10.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(95,1799092613.7319,'run.note','{"run":"rfxq3h3z03","workflow":"up","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.3s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(96,1.79909261375446486472e+09,'attempt.started','{"run":"rfxq3h3z03","workflow":"up","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(97,1.79909261402838230132e+09,'attempt.finished','{"run":"rfxq3h3z03","workflow":"up","iteration":1,"status":"keep","commit":"fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f","metric":11.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(98,1.79909261405304694175e+09,'attempt.started','{"run":"rfxq3h3z03","workflow":"up","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(99,1.79909261427634906767e+09,'attempt.finished','{"run":"rfxq3h3z03","workflow":"up","iteration":2,"status":"keep","commit":"d124b8dd1b4ef672814a0fd2102a4dee80f3eba4","metric":12.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(100,1.79909261431668114662e+09,'attempt.started','{"run":"rfxq3h3z03","workflow":"up","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "facts" VALUES('consent:d7f453441da9',X'7B22676976656E223A747275652C226772616E7473223A5B7B226F776E6572223A22776F726B666C6F77732E73636F7265222C226B6579223A226F6E222C2276616C7565223A226166746572207363616E222C2274657874223A2273746172747320627920697473656C66206166746572207363616E222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E6368617473222C226B6579223A2266726F6D222C2276616C7565223A22636C61756465222C2274657874223A22726561647320796F757220636C6175646520636861747320696E20746869732070726F6A6563742C20666F72206F7468657220776F726B666C6F777327206167656E7473222C2270616365223A307D2C7B226F776E6572223A22776F726B666C6F77732E6C697374656E222C226B6579223A226F6E222C2276616C7565223A226166746572206368617473222C2274657874223A2273746172747320627920697473656C66206166746572206368617473222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E726574726F222C226B6579223A226F6E222C2276616C7565223A2265766572795F72756E73222C2274657874223A2273746172747320627920697473656C662061667465722065766572792034302072756E73222C2270616365223A302E3032357D5D2C226F776E657273223A5B22776F726B666C6F77732E6E6F7465222C22776F726B666C6F77732E6D616B65222C22776F726B666C6F77732E72656164222C22776F726B666C6F77732E626F7468222C22776F726B666C6F77732E73636F7574222C22776F726B666C6F77732E7472656E64222C22776F726B666C6F77732E7570222C22776F726B666C6F77732E77696465222C22776F726B666C6F77732E6272656564222C22776F726B666C6F77732E7363616E222C22776F726B666C6F77732E73636F7265222C22776F726B666C6F77732E616D656E64222C22776F726B666C6F77732E6368617473222C22776F726B666C6F77732E6C697374656E222C22776F726B666C6F77732E63686561706572222C22776F726B666C6F77732E74696479222C22776F726B666C6F77732E726574726F222C22776F726B666C6F77732E6661756C7473222C22776F726B666C6F77732E706F6C697368225D7D');
INSERT INTO "facts" VALUES('trusted-config',X'7B22776F726B666C6F7773223A7B226E6F7465223A7B226B696E64223A227461736B222C2272756E223A226563686F2032203E206E6F74653B206563686F20444F4E45222C22636865636B223A2267726570202D7120444F4E45227D2C226D616B65223A7B226B696E64223A227461736B222C2272756E223A226563686F206D616465203E2066696C65227D2C2272656164223A7B226B696E64223A227461736B222C2272756E223A226361742066696C65227D2C22626F7468223A7B226B696E64223A22636861696E222C227374657073223A5B226D616B65222C2272656164225D7D2C2273636F7574223A7B226B696E64223A227461736B222C226167656E74223A22736820616E737765722E7368222C2270726F6D7074223A224C6F6F6B227D2C227472656E64223A7B226B696E64223A226472696674222C226F66223A2273636F7574222C226167656E74223A227368206D656E642E7368227D2C227570223A7B226B696E64223A226F7074696D697A65222C22676F616C223A225261697365207468652076616C7565222C2273636F7065223A5B2276616C7565225D2C22697465726174696F6E73223A342C22766572696679223A226361742076616C7565222C226167656E74223A22736820636C696D622E7368227D2C2277696465223A7B226B696E64223A226F7074696D697A65222C22676F616C223A2252616973652074686520636F756E74222C2273636F7065223A5B2270617274732F2A225D2C22697465726174696F6E73223A332C22766572696679223A226361742070617274732F2A207C2067726570202D63782031222C226167656E74223A227368206164642E7368227D2C226272656564223A7B226B696E64223A226172656E61222C2270726F6D70745F66696C65223A2270726F6D70742E6D64222C226669787475726573223A2266697874757265732E6A736F6E6C222C22697465726174696F6E73223A322C226167656E74223A22736820616E737765722E7368222C226D757461746F72223A227368206D75746174652E7368227D2C227363616E223A7B226B696E64223A227461736B222C226167656E74223A227368207363616E2E7368222C2270726F6D7074223A225363616E222C2270726F6772616D223A227363616E2E6D64222C227374617465223A5B227365656E225D2C227265706C6179223A747275652C227265706C61795F7061697273223A387D2C2273636F7265223A7B226B696E64223A226576616C75617465222C226F66223A227363616E222C226167656E74223A227368206A756467652E7368227D2C22616D656E64223A7B226B696E64223A226472696674222C226F66223A227363616E222C226167656E74223A22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E27227D2C226368617473223A7B226B696E64223A226368617473222C2266726F6D223A5B22636C61756465225D7D2C226C697374656E223A7B226B696E64223A226576616C75617465222C226F66223A226368617473222C226167656E74223A227368206C697374656E2E7368227D2C2263686561706572223A7B226B696E64223A22636F7374222C226F66223A5B2273636F7574225D2C2263616E64696461746573223A5B226563686F204E6F225D2C226669787475726573223A2266697874757265732E6A736F6E6C222C226D61785F63616C6C73223A387D2C2274696479223A7B226B696E64223A227461736B222C226167656E74223A226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C66222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C22726574726F223A7B226B696E64223A22726576696577222C226167656E74223A226563686F204E6F7468696E6720746F206368616E6765222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C226661756C7473223A7B226B696E64223A2262756773222C226167656E74223A226563686F2050726F6261626C792061206C65616B2E222C226C6F6773223A5B226170702E6C6F67225D7D2C22706F6C697368223A7B226B696E64223A22656E68616E6365222C2266696C6573223A5B22736B696C6C2E6D64225D2C226D61785F66696E64696E6773223A312C226167656E74223A226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E657373227D7D7D');
INSERT INTO "facts" VALUES('config',X'225B776F726B666C6F77732E6E6F74655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F2032203E206E6F74653B206563686F20444F4E455C225C6E636865636B203D205C2267726570202D7120444F4E455C225C6E5C6E5B776F726B666C6F77732E6D616B655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F206D616465203E2066696C655C225C6E5C6E5B776F726B666C6F77732E726561645D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226361742066696C655C225C6E5C6E5B776F726B666C6F77732E626F74685D5C6E6B696E64203D205C22636861696E5C225C6E7374657073203D205B5C6E202020205C226D616B655C222C5C6E202020205C22726561645C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E73636F75745D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C22736820616E737765722E73685C225C6E70726F6D7074203D205C224C6F6F6B5C225C6E5C6E5B776F726B666C6F77732E7472656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C2273636F75745C225C6E6167656E74203D205C227368206D656E642E73685C225C6E5C6E5B776F726B666C6F77732E75705D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C225261697365207468652076616C75655C225C6E73636F7065203D205B5C6E202020205C2276616C75655C222C5C6E5D5C6E697465726174696F6E73203D20345C6E766572696679203D205C226361742076616C75655C225C6E6167656E74203D205C22736820636C696D622E73685C225C6E5C6E5B776F726B666C6F77732E776964655D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C2252616973652074686520636F756E745C225C6E73636F7065203D205B5C6E202020205C2270617274732F2A5C222C5C6E5D5C6E697465726174696F6E73203D20335C6E766572696679203D205C226361742070617274732F2A207C2067726570202D637820315C225C6E6167656E74203D205C227368206164642E73685C225C6E5C6E5B776F726B666C6F77732E62726565645D5C6E6B696E64203D205C226172656E615C225C6E70726F6D70745F66696C65203D205C2270726F6D70742E6D645C225C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E697465726174696F6E73203D20325C6E6167656E74203D205C22736820616E737765722E73685C225C6E6D757461746F72203D205C227368206D75746174652E73685C225C6E5C6E5B776F726B666C6F77732E7363616E5D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C227368207363616E2E73685C225C6E70726F6D7074203D205C225363616E5C225C6E70726F6772616D203D205C227363616E2E6D645C225C6E7374617465203D205B5C6E202020205C227365656E5C222C5C6E5D5C6E7265706C6179203D20747275655C6E7265706C61795F7061697273203D20385C6E5C6E5B776F726B666C6F77732E73636F72655D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C227368206A756467652E73685C225C6E5C6E5B776F726B666C6F77732E616D656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E275C225C6E5C6E5B776F726B666C6F77732E63686174735D5C6E6B696E64203D205C2263686174735C225C6E66726F6D203D205B5C6E202020205C22636C617564655C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E6C697374656E5D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C2263686174735C225C6E6167656E74203D205C227368206C697374656E2E73685C225C6E5C6E5B776F726B666C6F77732E636865617065725D5C6E6B696E64203D205C22636F73745C225C6E6F66203D205B5C6E202020205C2273636F75745C222C5C6E5D5C6E63616E64696461746573203D205B5C6E202020205C226563686F204E6F5C222C5C6E5D5C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E6D61785F63616C6C73203D20385C6E5C6E5B776F726B666C6F77732E746964795D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C665C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E726574726F5D5C6E6B696E64203D205C227265766965775C225C6E6167656E74203D205C226563686F204E6F7468696E6720746F206368616E67655C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E6661756C74735D5C6E6B696E64203D205C22627567735C225C6E6167656E74203D205C226563686F2050726F6261626C792061206C65616B2E5C225C6E6C6F6773203D205B5C6E202020205C226170702E6C6F675C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E706F6C6973685D5C6E6B696E64203D205C22656E68616E63655C225C6E66696C6573203D205B5C6E202020205C22736B696C6C2E6D645C222C5C6E5D5C6E6D61785F66696E64696E6773203D20315C6E6167656E74203D205C226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E6573735C225C6E22');
INSERT INTO "facts" VALUES('answered:c05e14bfb424a650',X'74727565');
INSERT INTO "facts" VALUES('expired',X'313739393039323630312E30303034383634');
INSERT INTO "facts" VALUES('answered:eb838441c452fdaf',X'74727565');
INSERT INTO "facts" VALUES('state:scan',X'227239686B6676776B317122');
INSERT INTO "facts" VALUES('answered:006ffaf888d34693',X'74727565');
INSERT INTO "facts" VALUES('chat-worktrees:chats',X'5B222F7372762F73686F702F70726F6A656374225D');
INSERT INTO "facts" VALUES('sealed:breed',X'7B2233616261373238376235663365613161223A66616C73652C2234313138383238613361373232313864223A747275652C2234623665363638316439626464646431223A66616C73652C2235356339623061663335643335393837223A747275652C2236306433386437306633626531663065223A66616C73652C2238323539363130626433336166663965223A66616C73652C2238336539303938383635326537613737223A747275652C2238636238366261653262353136653361223A66616C73652C2238663536383330353837643132336132223A747275652C2261306631646232393037626161623730223A66616C73652C2261333537386632653839656463303231223A66616C73652C2261356139663538346662616238396638223A747275652C2261613536636635383866663839303435223A66616C73652C2262623664356636303730376139313162223A747275652C2262653535383438376262343438363966223A66616C73652C2263663338633262346466623235653265223A66616C73652C2264353964393938666331316664343736223A747275652C2264373731363133356361653635626337223A66616C73652C2265386335386532363964323737616364223A747275652C2266303664346466373133326664313564223A66616C73652C2266346333363161383062353565343463223A66616C73652C2266353837313738623563353238316633223A747275652C2266383832633963323162333236326161223A66616C73652C2266666466363232343138396262643538223A747275657D');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-calm',X'7B2273697A65223A3332372C226368616E676564223A313739393038383939392E313632383631332C2270726F6D707473223A5B2262356432633733633066353764306262225D7D');
INSERT INTO "facts" VALUES('incumbent:breed',X'22416E737765722E5C6E22');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-cross',X'7B2273697A65223A3637312C226368616E676564223A313739393038383939392E3136323937352C2270726F6D707473223A5B2266653137393261633265303166653538222C2263383037393036336237386362306331225D7D');
INSERT INTO "facts" VALUES('answered:d6260774d7435318',X'74727565');
INSERT INTO "facts" VALUES('answered:a39d7c616399bb63',X'74727565');
INSERT INTO "facts" VALUES('answered:844db79bf1bffd39',X'74727565');
INSERT INTO "facts" VALUES('answered:358b6521d98785b9',X'74727565');
INSERT INTO "facts" VALUES('answered:660f5cce9414587c',X'74727565');
INSERT INTO "facts" VALUES('answered:f4347b613ccc13ad',X'74727565');
INSERT INTO "facts" VALUES('units:wide:c6ac4c01def55222',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('answered:8745209ac95d751d',X'74727565');
INSERT INTO "facts" VALUES('experiments.md',X'223466353363646131386332626161306322');
INSERT INTO "facts" VALUES('calibration:wide',X'7B226B6579223A2262343730353434643231646137353764222C226E6F697365223A7B2276616C756573223A5B312E302C312E302C312E302C312E302C312E305D7D7D');
INSERT INTO "facts" VALUES('direction:wide',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:5c92192c87f501f8',X'74727565');
INSERT INTO "facts" VALUES('answered:374678152ebffa2e',X'74727565');
INSERT INTO "facts" VALUES('sealed-tests:breed',X'5B22763166656263356637373A76393661616236386465225D');
INSERT INTO "facts" VALUES('drift:amend',X'313739393039323630312E323036');
INSERT INTO "facts" VALUES('proposal-files',X'7B2270726F706F73616C732F323032372D30312D30342D6E65772D6368616D70696F6E2D666F722D70726F6D70742D6D642D302D746F2D34302E6D64223A22313739393039323630383339313335353537383A383637222C2270726F706F73616C732F323032372D30312D30342D746964792D7468652D7368656C662E6D64223A22313739393039323630313132353835383938393A333637222C2270726F706F73616C732F323032372D30312D30342D65646974732D62792D6D616B652E6D64223A22313739393039323630343035363133303834353A333134222C2270726F706F73616C732F323032372D30312D30342D646F6E652E6D64223A22313739393039323630343335343531343234353A333731222C2270726F706F73616C732F323032372D30312D30342D72616973652D7468652D636F756E742D312D342E6D64223A22313739393039323630373530323037353339363A31313331222C2270726F706F73616C732F323032372D30312D30342D7365617263682D7468652D66696C696E67732E6D64223A22313739393039323630383636323339323736363A31323730222C2270726F706F73616C732F323032372D30312D30342D646F63732D61736B2D666F722D6B696E646E6573732E6D64223A22313739393039323630343537353837393431393A343631227D');
INSERT INTO "facts" VALUES('notified',X'3831');
INSERT INTO "facts" VALUES('tested:retro',X'5B312C313739393039323630332C33342C325D');
INSERT INTO "facts" VALUES('shared:r73avw2tvk',X'74727565');
INSERT INTO "facts" VALUES('shared:pac1cdb5e7e1',X'74727565');
INSERT INTO "facts" VALUES('shared:pf992e07a890',X'74727565');
INSERT INTO "facts" VALUES('shared:p7de89a970f4',X'74727565');
INSERT INTO "facts" VALUES('shared:pd35d9220ab4',X'74727565');
INSERT INTO "facts" VALUES('shared:p29edf811a7f',X'74727565');
INSERT INTO "facts" VALUES('shared:pbc95855113f',X'74727565');
INSERT INTO "facts" VALUES('units:up:2bea19afad4d6026',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('calibration:up',X'7B226B6579223A2239663736623161653434656538333830222C226E6F697365223A7B2276616C756573223A5B31302E302C31302E302C31302E302C31302E302C31302E305D7D7D');
INSERT INTO "facts" VALUES('ledger',X'22757022');
INSERT INTO "facts" VALUES('direction:up',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:e881d0d01e4defdc',X'74727565');
INSERT INTO "facts" VALUES('unoffered:up',X'7B2272756E5F6964223A22726678713368337A3033222C227374617465223A7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2262393166346237356462633166396132613032666261363966323836333739396666653466643338222C227374617274223A2262393166346237356462633166396132613032666261363966323836333739396666653466643338222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2264313234623864643162346566363732383134613066643231303261346465653830663365626134222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C226A75646765645F61745F6B656570223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E3031303038353136393830303336383032322C2267756172645F7365636F6E6473223A322E383934393939383532323837353833652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D7D');
CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
, finished REAL);
INSERT INTO "judgings" VALUES('score:r9hkfvwk1q','score',1,0,1.79909260137090635297e+09);
INSERT INTO "judgings" VALUES('listen:rcbbb11d1176','listen',1,0,1799006200.162);
INSERT INTO "judgings" VALUES('listen:rf962f09867c','listen',1,0,1799006202.162);
CREATE TABLE measurements (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, "commit" TEXT NOT NULL,
    command TEXT NOT NULL, terms TEXT NOT NULL, seed INTEGER, host TEXT NOT NULL, time REAL NOT NULL,
    seconds REAL NOT NULL, passed INTEGER NOT NULL, metrics TEXT NOT NULL, cases TEXT NOT NULL, output TEXT NOT NULL
);
INSERT INTO "measurements" VALUES('m4ka25cwrh','note','r6rk7baakq','1e46961c52d614aaf2214ce7ffaea530b90c670d','grep -q DONE','81bb81d82b790590',NULL,'vm',1.79909260356815767288e+09,2.91885988999638357199e-01,1,'{}','{}','');
INSERT INTO "measurements" VALUES('mgrvckaesn','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',1810980527,'vm',1.79909260423556351658e+09,1.16407180001260712742e-01,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mmtm3vbpc8','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',1751388278,'vm',1.79909260438209080701e+09,3.71511209996242541819e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m8va8g6t6z','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',1313318946,'vm',1.7990926045626654625e+09,2.39989990004687570035e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m14htqtdca','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',2114744933,'vm',1.79909260467097425464e+09,4.75654780002514598891e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mcqns22mrg','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',2066916872,'vm',1.79909260476854300503e+09,2.36599330000899499282e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m82cgts1qf','wide','rftqcezxaj','caff63a242545b36bb829fd2f6ec003d800596bc','cat parts/* | grep -cx 1','d573eb02ae991a95',461560918,'vm',1.79909260496969866747e+09,1.33961000010458519682e-02,0,'{}','{}','0');
INSERT INTO "measurements" VALUES('mvagy4m8en','wide','rftqcezxaj','dce8dca75aa0b9d5601baf25dfcad1079f3a67c1','cat parts/* | grep -cx 1','d573eb02ae991a95',1178719900,'vm',1.79909260549396085734e+09,2.31613249998190440237e-02,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m4w08mxxg6','wide','rftqcezxaj','dce8dca75aa0b9d5601baf25dfcad1079f3a67c1','cat parts/* | grep -cx 1','d573eb02ae991a95',1731926381,'vm',1.79909260554523730279e+09,2.26669669991679256781e-02,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('mn3edcqerm','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',1274417122,'vm',1.79909260560388565069e+09,3.20857509996130829676e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m41mgrcce4','wide','rftqcezxaj','dce8dca75aa0b9d5601baf25dfcad1079f3a67c1','cat parts/* | grep -cx 1','d573eb02ae991a95',644226576,'vm',1.79909260567960596079e+09,2.6782275001096422784e-02,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m51qrcar0a','wide','rftqcezxaj','78470fa63597d7350585b9c4db4d7e0fc8a40ae4','cat parts/* | grep -cx 1','d573eb02ae991a95',746967707,'vm',1.79909260597705674168e+09,1.84879050011659273877e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m84xf7p1vm','wide','rftqcezxaj','78470fa63597d7350585b9c4db4d7e0fc8a40ae4','cat parts/* | grep -cx 1','d573eb02ae991a95',1888975400,'vm',1.79909260602841424947e+09,2.3724659999061259441e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('mxj4tzpzaq','wide','rftqcezxaj','dce8dca75aa0b9d5601baf25dfcad1079f3a67c1','cat parts/* | grep -cx 1','d573eb02ae991a95',899597424,'vm',1.79909260610590457916e+09,2.80025749998458195477e-02,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m3wdtqgvpv','wide','rftqcezxaj','78470fa63597d7350585b9c4db4d7e0fc8a40ae4','cat parts/* | grep -cx 1','d573eb02ae991a95',926540752,'vm',1.79909260613348841672e+09,1.24928430013824254274e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m8h1d8ww89','wide','rftqcezxaj','e33200e77f0fe51629cf4c11fdb791f38e2fc242','cat parts/* | grep -cx 1','d573eb02ae991a95',371202102,'vm',1.79909260666071891786e+09,2.51662249993387376889e-02,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('m21m8eyzhe','wide','rftqcezxaj','e33200e77f0fe51629cf4c11fdb791f38e2fc242','cat parts/* | grep -cx 1','d573eb02ae991a95',839146047,'vm',1.79909260673520398137e+09,2.15261260000261245295e-02,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mfv89keqch','wide','rftqcezxaj','78470fa63597d7350585b9c4db4d7e0fc8a40ae4','cat parts/* | grep -cx 1','d573eb02ae991a95',204498790,'vm',1.79909260680734181406e+09,3.07706089988641906529e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m27r78wzq8','wide','rftqcezxaj','e33200e77f0fe51629cf4c11fdb791f38e2fc242','cat parts/* | grep -cx 1','d573eb02ae991a95',1359001155,'vm',1.79909260689386510845e+09,3.78248149991122772917e-02,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('m51gdqx570','wide','rftqcezxaj','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat parts/* | grep -cx 1','d573eb02ae991a95',1663799549,'vm',1.79909260720511078829e+09,2.80723600008059293031e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m7qemcea33','wide','rftqcezxaj','e33200e77f0fe51629cf4c11fdb791f38e2fc242','cat parts/* | grep -cx 1','d573eb02ae991a95',1663799549,'vm',1.79909260721694612503e+09,0.0646546620009758,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('m7z6zxp9ey','breed','rvd68b59we','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','sh answer.sh on the sealed fixtures','8feb48fcdebb84d3',NULL,'vm',1.79909260834964966776e+09,0.0,1,'{"score":{"value":0.0,"unit":""}}','{"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":0.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":0.0,"bca03267ce686d4e":0.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('mfr1jhntc3','breed','rvd68b59we','98595811eaf3eb9157a99fb7d3fdfd0b4064cfe4','sh answer.sh on the sealed fixtures','8feb48fcdebb84d3',NULL,'vm',1.79909260834976434707e+09,0.0,1,'{"score":{"value":0.4,"unit":""}}','{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":1.0,"bca03267ce686d4e":1.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('ms34vccbqd','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',314331656,'vm',1.7990926135467643738e+09,4.04722600069362670183e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('m98p8e6k4q','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',1849309879,'vm',1.79909261357687568667e+09,0.0123453830001381,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mpfpz65gj1','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',585818390,'vm',1.79909261359319567682e+09,2.5045649999810848385e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mwnm3k1cw0','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',812153660,'vm',1.7990926136177694798e+09,1.06098850010312162339e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mnh68na709','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',657408711,'vm',1.79909261365766119959e+09,2.09187899999960791319e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mzxaqev06b','up','rfxq3h3z03','15b6e96cf806bf5281d341c94c5c75ae135c6ce0','cat value','de9cefac025d3f38',1927400756,'vm',1.79909261372254443171e+09,6.83965099960914812982e-03,0,'{}','{}','jumar checks that verify responds to this file ) ] }');
INSERT INTO "measurements" VALUES('m9vb8bxjkr','up','rfxq3h3z03','fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f','cat value','de9cefac025d3f38',263212531,'vm',1.79909261396173286435e+09,5.52790500114497262984e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m3zctgq7hm','up','rfxq3h3z03','fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f','cat value','de9cefac025d3f38',990953616,'vm',1.79909261398646306987e+09,9.50384499992651399224e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('mm48qc8bn3','up','rfxq3h3z03','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38','cat value','de9cefac025d3f38',177634234,'vm',1.7990926140076231956e+09,5.35759099875576794147e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('may6sqwmck','up','rfxq3h3z03','fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f','cat value','de9cefac025d3f38',847844089,'vm',1.79909261402760529513e+09,6.54702499923587311059e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('mz692js2et','up','rfxq3h3z03','d124b8dd1b4ef672814a0fd2102a4dee80f3eba4','cat value','de9cefac025d3f38',377341102,'vm',1.79909261415238499646e+09,0.00722052999844891,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('m4cdahpers','up','rfxq3h3z03','d124b8dd1b4ef672814a0fd2102a4dee80f3eba4','cat value','de9cefac025d3f38',513916426,'vm',1.79909261419344425206e+09,1.90215499987971270456e-02,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('m19b6cycds','up','rfxq3h3z03','fcc21bd5f30d22599d11b2d25eac3d5226ff6a6f','cat value','de9cefac025d3f38',336937273,'vm',1.79909261423138523098e+09,1.38439090005704201757e-02,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('mdze0s0kyg','up','rfxq3h3z03','d124b8dd1b4ef672814a0fd2102a4dee80f3eba4','cat value','de9cefac025d3f38',1377555246,'vm',1.79909261427574801439e+09,0.00487619199884648,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
INSERT INTO "merges" VALUES('tzt4941w26','merged',1.79909260339884829516e+09,1.79909260112357425685e+09,'6ff17c6fdbc2a2292d6c8e9f4911c021b1d1124d','b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38',NULL,0);
CREATE TABLE opinions(
  id TEXT,
  workflow TEXT,
  run_id TEXT,
  time REAL,
  status TEXT,
  scores TEXT,
  lowest REAL,
  notes TEXT,
  breaches TEXT,
  evaluator TEXT,
  criteria TEXT,
  judge TEXT,
  directives TEXT,
  program TEXT,
  author TEXT,
  written REAL,
  weak TEXT,
  quotes TEXT,
  work TEXT,
  shifts TEXT,
  authors TEXT,
  judges TEXT
);
INSERT INTO "opinions" VALUES('1aadceb2fdadaf9a','scan','r9hkfvwk1q',1799092601.206,'finished','{"Coverage":0.3}',0.3,'Acme is there.','[]','','{"Coverage":"0f43b9f6"}','','','','operator',1799092609.338,'[]','{}','1799092601.3709064','{}','{}','{}');
INSERT INTO "opinions" VALUES('2c6ca2a474127988','scan','r9hkfvwk1q',1799092601.206,'finished','{"Coverage":0.2,"Depth":1.0}',0.2,'','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799092601.945,'[]','{}','1799092601.3709064','{}','{}','{}');
CREATE TABLE probes (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, task TEXT NOT NULL, own TEXT NOT NULL, candidate TEXT NOT NULL,
    setup TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, duel TEXT NOT NULL,
    verdict TEXT NOT NULL, proposal TEXT
);
INSERT INTO "probes" VALUES('0f7b3a10b5bcbdd8','cheaper','scout','sh answer.sh','echo No','31f699def7f6cef3',1.79909260225309538842e+09,1.79909260225309538842e+09,'{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.0,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.0,"low":-0.6880865097045898,"high":0.6880865097045898,"n":4,"needed":96,"value":null},"gains":{"25b8bfbc29990828":0.0,"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"3042c6fee8e49445":0.0}}','unproven',NULL);
CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
, reverts TEXT NOT NULL DEFAULT '', came_ticked INTEGER NOT NULL DEFAULT 0, publication TEXT);
INSERT INTO "proposals" VALUES('pcf75fe8f290','tidy','rn6qf3kw7p','edits:e3b0c44298fc1c14:rn6qf3kw7p','applied','Tidy the shelf','- Run rn6qf3kw7p made this: 1 file, +1 -0.','Tidy the shelf
','','[]','{"type":"patch","base":"6ff17c6fdbc2a2292d6c8e9f4911c021b1d1124d","tip":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","title":"Tidy the shelf","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909260088499045378e+09,1.79909260112357425685e+09,'',NULL,'{"branch":"refs/heads/main","before":"6ff17c6fdbc2a2292d6c8e9f4911c021b1d1124d","after":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38"}',NULL,'',NULL,'proposals/2027-01-04-tidy-the-shelf.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pac1cdb5e7e1','make','r1qp39gp0m','edits:e3b0c44298fc1c14:r1qp39gp0m','pending','Edits by make','- Run r1qp39gp0m made this: 1 file, +1 -0.','','','[]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"4f82c08abb04957863d1dfd5467057e5d932a939","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"4f82c08abb04957863d1dfd5467057e5d932a939","title":"Edit by make","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909260349754357337e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-edits-by-make.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pf992e07a890','note','r6rk7baakq','edits:e3b0c44298fc1c14:r6rk7baakq','pending','DONE','- Run r6rk7baakq made this, after 1 round: 1 file, +1 -0.
- The check `grep -q DONE` passes.','DONE
','','[]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"1e46961c52d614aaf2214ce7ffaea530b90c670d","branch":"refs/heads/main","check":"grep -q DONE","check_input":"DONE\n","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"1e46961c52d614aaf2214ce7ffaea530b90c670d","title":"DONE","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909260426440453526e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-done.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pc1da1e45423','faults','ry834ym3r0','the disk is full @ ','shadow','the disk is full','Seen 1 time.','','','[]','{"type":"issue","repo":"","title":"the disk is full","body":"Seen 1 time.\n\n```\n1 in app.log\n```\n\n## One of them\n\n```\nERROR the disk is full\n```\n\n## Analysis, by a model\n\nProbably a leak.\n\n<!-- jumar:8b3bd1eec0350bbb -->\n","marker":"<!-- jumar:8b3bd1eec0350bbb -->","labels":[]}',NULL,1.79909260442645668981e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p7de89a970f4','polish','r61nwtpcpk','7a19c3ff1c5f8af1 d126e41059d0f6db','pending','docs: Ask for kindness','- Tests: not run, as no command is set.
- Lint: not run, as no command is set.
- Size: 1 file, +1 -0, from 10 to 19 characters.','docs: Ask for kindness','','[]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"a45e5569da97050d90b81af2e80460cb9180cff2","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["skill.md"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"a45e5569da97050d90b81af2e80460cb9180cff2","title":"docs: Ask for kindness","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909260447150468826e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-docs-ask-for-kindness.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pd35d9220ab4','wide','rftqcezxaj','keeps','pending','Raise the count: 1 → 4','- Measured afresh: 1 → 4 (+300.0%).
- Metric: `cat parts/* | grep -cx 1`, higher is better.
- There is no guard.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run rftqcezxaj kept 3 of 3 attempts: 3 files, +3 -0.

- Attempt 1: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 7 without.
- Attempt 2: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.
- Attempt 3: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.','','','[]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"e33200e77f0fe51629cf4c11fdb791f38e2fc242","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"dce8dca75aa0b9d5601baf25dfcad1079f3a67c1","title":"Add a part","attempt":"rftqcezxaj:1","proof":"proven","is_simplification":false,"evidence":{"Metric":"1 → 2","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 7 without."},"measured_on":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","gain":1.0,"compared":["b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","dce8dca75aa0b9d5601baf25dfcad1079f3a67c1"],"values":[[1.0,1.0,1.0,1.0,1.0,1.0,1.0],[2.0,2.0,2.0,2.0]]},{"commit":"78470fa63597d7350585b9c4db4d7e0fc8a40ae4","title":"Add a part","attempt":"rftqcezxaj:2","proof":"proven","is_simplification":false,"evidence":{"Metric":"2 → 3","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","gain":1.0,"compared":["dce8dca75aa0b9d5601baf25dfcad1079f3a67c1","78470fa63597d7350585b9c4db4d7e0fc8a40ae4"],"values":[[2.0,2.0,2.0,2.0],[3.0,3.0,3.0,3.0]]},{"commit":"e33200e77f0fe51629cf4c11fdb791f38e2fc242","title":"Add a part","attempt":"rftqcezxaj:3","proof":"proven","is_simplification":false,"evidence":{"Metric":"3 → 4","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","gain":1.0,"compared":["78470fa63597d7350585b9c4db4d7e0fc8a40ae4","e33200e77f0fe51629cf4c11fdb791f38e2fc242"],"values":[[3.0,3.0,3.0,3.0],[4.0,4.0,4.0,4.0]]}],"total":"1 → 4 (+300.0%)","terms":{"verify":"8cdf6b3a24247f78","metric":"","direction":"6b86b273ff34fce1","same":"","limits":"","holdout":"","setup":"","build":""},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"metric","data":{"metric":{"command":"cat parts/* | grep -cx 1","name":"","sign":1,"hidden":false,"shape":{"key":"value","slots":{"value":{"form":"a number alone","unit":"","times":1,"on_stderr":false,"place":""}},"cases":[],"line":"1","is_time":false,"complaints":[]},"health":{"exits":{},"has_stderr":false,"has_trace":false},"alone":true},"changes":["b399bea411e963d9","8aa6d269eb28df9e","75eaa051b76e415d"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 1 → 4 (+300.0%)."}}',1.79909260742420148851e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-raise-the-count-1-4.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p29edf811a7f','breed','rvd68b59we','champion','pending','New champion for prompt.md: 0% to 40% (unproven)','Sealed test: 40.0% against 0.0% on 10 fixtures (+40.0 points; 90% interval -18.5 to +81.0). The gain is unproven: that would take about 18 sealed fixtures, so add more fixtures. This is test 1 of the 20 that one sealed set allows.

On the open fixtures, which it was bred on, it scores about 57.1% against 0.0%. A call takes about 10 tokens against 3.','Variant v96aab68de came of 2 steps:

- Add a rule
- Add a rule','','["The gain is unproven: that would take about 18 sealed fixtures, so add more fixtures."]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"98595811eaf3eb9157a99fb7d3fdfd0b4064cfe4","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"98595811eaf3eb9157a99fb7d3fdfd0b4064cfe4","title":"Promote variant v96aab68de in prompt.md","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"fixtures","data":{"tasks":[],"old":{"agent":"sh answer.sh","system":"Answer.\n","template":"","task":"","files":[["prompt.md","Answer.\n"]]},"new":{"agent":"sh answer.sh","system":"Answer.\nMind clocks.\nMind drums.\n","template":"","task":"","files":[["prompt.md","Answer.\nMind clocks.\nMind drums.\n"]]},"margin":0},"known":null}',1.79909260835012459753e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-new-champion-for-prompt-md-0-to-40.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pbc95855113f','amend','r5hdkagdv9','amend:scan.md','pending','Search the filings','- Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run. Worst runs: r9hkfvwk1q.

Mean score (and runs) in each 7d, the latest last:

- Coverage: 0.20 (1)
- Depth: 1.00 (1)','Search the filings
They are fuller.','','[]','{"type":"patch","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"e374f3d59af8c20994d23f6ae69a32619179c5f5","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"scan.md","by_key":false,"audited":true},"commits":[{"commit":"e374f3d59af8c20994d23f6ae69a32619179c5f5","title":"Search the filings","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[{"task":"scan","base":"b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38","tip":"e374f3d59af8c20994d23f6ae69a32619179c5f5","alpha":0.025,"quality":{"verdict":"better","gain":0.6999999999999998,"low":0.28666648864746086,"high":1,"n":6,"needed":null,"value":0.9},"is_cheaper":false,"cost":{"before":0.01,"after":0.01,"ratio":1.0,"low":0.4557550565947102,"high":2.194161064216718},"time":{"before":0.27487770783288096,"after":0.18193079266681403,"ratio":0.8711550682950812,"low":0.07198892941373523,"high":5.159213626822945},"criteria":{"Coverage":[0.20000000000000004,0.9],"Depth":[0.20000000000000004,0.9]},"failures":[0,0],"left_out":0,"inputs":1,"spent":null,"ending":"decided","error":"","examples":[{"run_id":"r9hkfvwk1q","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":false},{"run_id":"r9hkfvwk1q","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":true}]}]}','{"kind":"scores","data":{"program":"scan.md","workflows":["scan"],"criteria":["Coverage"],"period":604800.0,"window":2592000.0},"known":null}',1.79909260856720304485e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-search-the-filings.md',1,'',0,NULL);
CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "records" VALUES('tzt4941w26',1.79909260095442605012e+09,'{"ticket":"tzt4941w26","outcome":"success","pr":"pcf75fe8f290","errors":[],"integrity":[],"friction":[],"deviations":[],"cost_usd":null,"read":["program.md"]}');
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
, flag_kinds TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES('rn6qf3kw7p','tidy','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909260005960798265e+09,1.79909260015195727349e+09,1.7990926009547877312e+09,'','','','[]',0.0,1,178,'pcf75fe8f290',NULL,'{"ticket":"tzt4941w26","track":"research","version":"prompts/r1.md"}','{}');
INSERT INTO "runs" VALUES('r9hkfvwk1q','scan','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909260119779491424e+09,1.79909260120648431774e+09,1.79909260137090635297e+09,'','','','[]',0.01,0,0,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('rs5mb80xpj','score','evaluate','finished','after','{"workflow":"scan","run_id":"r9hkfvwk1q","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909260137132811542e+09,1.79909260139751935002e+09,1.79909260195142602922e+09,'','','','[]',0.0,1,399,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('rbm1pkg4bp','chats','chats','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260199769163125e+09,1.79909260204968428614e+09,1.79909260319365024564e+09,'','','','[]',0.0,0,0,NULL,NULL,'{"new":2,"resumed":0,"going_on":0}','{}');
INSERT INTO "runs" VALUES('r6rk7baakq','note','task','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260199809789655e+09,1.799092602056245327e+09,1799092604.40916,'','','','[]',0.0,0,0,'pf992e07a890',NULL,'{}','{}');
INSERT INTO "runs" VALUES('rftqcezxaj','wide','optimize','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.7990926019983415604e+09,1.7990926020567910671e+09,1.79909260752374815942e+09,'','','iterations','[]',0.0,3,2049,'pd35d9220ab4',NULL,'{"direction":"higher","terms":"(''cat parts/* | grep -cx 1'', '''', 1, 0, ''auto'')","baseline":1.0,"best":4.0,"attempts":3,"kept":3,"branch":"jumar/wide"}','{}');
INSERT INTO "runs" VALUES('rvd68b59we','breed','arena','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200720977785e+09,1.79909260206877970691e+09,1.79909260839493322374e+09,'','','iterations','[]',0.0,80,1788,'p29edf811a7f',NULL,'{"variants":2,"calls":78}','{}');
INSERT INTO "runs" VALUES('r5hdkagdv9','amend','drift','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200753712659e+09,1.79909260208963608746e+09,1.79909260867092084886e+09,'','','','[]',1.19999999999999981681e-01,7,2295,'pbc95855113f',NULL,'{"findings":[{"criterion":"Coverage","kind":"weakest","text":"Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run.","runs":["r9hkfvwk1q"]}]}','{}');
INSERT INTO "runs" VALUES('rk9yabw1sj','cheaper','cost','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200779318812e+09,1.79909260210308766369e+09,1.79909260485222911828e+09,'','','','[]',0.0,8,952,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('r28jqvesnq','retro','review','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200801539419e+09,1.79909260213665056233e+09,1.79909260436668252949e+09,'','','','[]',0.0,1,432,NULL,NULL,'{"proposals":[],"routing_only":false}','{}');
INSERT INTO "runs" VALUES('ry834ym3r0','faults','bugs','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200827670096e+09,1.79909260215151333805e+09,1.79909260445104503636e+09,'','','','[]',0.0,1,68,NULL,NULL,'{"findings":1,"failures":1,"bugs":1}','{}');
INSERT INTO "runs" VALUES('r61nwtpcpk','polish','enhance','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909260200960445397e+09,1.79909260219138693813e+09,1.79909260468444180485e+09,'','','','[]',0.0,1,275,'p7de89a970f4',NULL,'{"findings":1}','{}');
INSERT INTO "runs" VALUES('r73avw2tvk','both','chain','waiting','operator','{}','{}','{}',1.79909260204651880264e+09,1.79909260225686550137e+09,NULL,'for the decision on pac1cdb5e7e1','','','[]',0.0,0,0,'pac1cdb5e7e1',NULL,'{}','{}');
INSERT INTO "runs" VALUES('r1qp39gp0m','make','task','finished','chain','{}','{}','{"config":["02e34ded04260499"]}',1.79909260225747370722e+09,1.79909260229455828664e+09,1.79909260423075222966e+09,'','','','[]',0.0,0,0,'pac1cdb5e7e1','r73avw2tvk','{}','{}');
INSERT INTO "runs" VALUES('rcbbb11d1176','chats','chat','finished','chat','{}','{}','{"program":[]}',1799006199.162,1799006199.162,1799006200.162,'Claude Code: Add a test.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Add a test.","prompts":1,"corrections":0,"steps":2}','{}');
INSERT INTO "runs" VALUES('rf962f09867c','chats','chat','finished','chat','{}','{}','{"program":[]}',1799006199.162,1799006199.162,1799006202.162,'Claude Code: Run the tests.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Run the tests.","prompts":2,"corrections":0,"steps":4}','{}');
INSERT INTO "runs" VALUES('r1jthnjav0','listen','evaluate','finished','after','{"workflow":"chats","run_id":"rbm1pkg4bp","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909260319409394258e+09,1.79909260325410628317e+09,1.7990926046506476402e+09,'','','','[]',0.0,2,1157,NULL,NULL,'{"scored":2,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('rfxq3h3z03','up','optimize','running','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909261311416244499e+09,1.79909261319175982473e+09,NULL,'','','','[]',0.0,2,1333,NULL,NULL,'{"direction":"higher","terms":"(''cat value'', '''', 1, 0, ''auto'')"}','{}');
CREATE TABLE search_requests (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, verb TEXT NOT NULL, text TEXT NOT NULL, target TEXT,
    created REAL NOT NULL, status TEXT NOT NULL, attempt TEXT, outcome TEXT NOT NULL
);
INSERT INTO "search_requests" VALUES('ixn7x272g2','wide','idea','Add a bolt',NULL,1.79909261002103161813e+09,'waiting',NULL,'');
INSERT INTO "search_requests" VALUES('i1yrxx8mj8','wide','idea','Add a nut',NULL,1.79909261075404953954e+09,'waiting',NULL,'');
CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));
INSERT INTO "steps" VALUES('rn6qf3kw7p','input',X'2222');
INSERT INTO "steps" VALUES('rn6qf3kw7p','output',X'225469647920746865207368656C665C6E22');
INSERT INTO "steps" VALUES('r9hkfvwk1q','input',X'2222');
INSERT INTO "steps" VALUES('r9hkfvwk1q','output',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('rs5mb80xpj','input',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('rs5mb80xpj','output',X'2253636F72656420312072756E206F66207363616E2E5C6E7239686B6676776B31713A20436F76657261676520302E32302C20446570746820312E303022');
INSERT INTO "steps" VALUES('rbm1pkg4bp','input',X'2222');
INSERT INTO "steps" VALUES('r6rk7baakq','input',X'2222');
INSERT INTO "steps" VALUES('rftqcezxaj','input',X'2222');
INSERT INTO "steps" VALUES('rvd68b59we','input',X'2222');
INSERT INTO "steps" VALUES('r5hdkagdv9','input',X'2222');
INSERT INTO "steps" VALUES('rk9yabw1sj','input',X'2222');
INSERT INTO "steps" VALUES('r28jqvesnq','input',X'2222');
INSERT INTO "steps" VALUES('ry834ym3r0','input',X'2222');
INSERT INTO "steps" VALUES('r61nwtpcpk','input',X'2222');
INSERT INTO "steps" VALUES('r73avw2tvk','input',X'2222');
INSERT INTO "steps" VALUES('r1qp39gp0m','input',X'2222');
INSERT INTO "steps" VALUES('rcbbb11d1176','input',X'22416464206120746573742E22');
INSERT INTO "steps" VALUES('rcbbb11d1176','output',X'22546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('rf962f09867c','input',X'2252756E207468652074657374732E22');
INSERT INTO "steps" VALUES('rf962f09867c','output',X'22466F6C6C6F772D7570733A5C6E2D204E6F2C20757365207079746573742E5C6E5C6E546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('rbm1pkg4bp','output',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('r1jthnjav0','input',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('r1qp39gp0m','output',X'2222');
INSERT INTO "steps" VALUES('r28jqvesnq','output',X'2270726F6D7074732F726F7574696E672E6A736F6E3A20312072756E207265636F726465642C2030207469636B65747320756E7265706F727465642E2031206F6620343020746F7761726420746865206E657874207265766965772E5C6E5C6E547261636B2072657365617263683A2031303025206F66207468652064726177732028313030252061736B6564292C207370656E6420756E6B6E6F776E5C6E5C6E56455253494F4E2020202020202020524F4C452020202020202052554E53202053554343455353202020202020202020434F53542020202020494E544547524954592049535355455320205245574F524B2020205449434B4554535C6E70726F6D7074732F72312E6D6420206368616D70696F6E2020203120202020203130302E3025203125E28093313030252020756E6B6E6F776E2020302E3025203025E2809339392520202020202020756E6B6E6F776E20203020756E7265706F727465642C2031206D65726765645C6E70726F6D7074732F72322E6D64202063616E6469646174652020302020202020756E6B6E6F776E202020202020202020756E6B6E6F776E2020756E6B6E6F776E2020202020202020202020756E6B6E6F776E20203020756E7265706F727465642C2030206D65726765645C6E5C6E4578706572696D656E743A20756E646563696465643A2030206F66203020616761696E73742031206F6620312E20497420656E6473206166746572206174206D6F73742032393939206D6F72652072756E732E5C6E496E746567726974793A206E6F2065766964656E6365206F66206861726D3A203020696E203020616761696E7374203020696E20312E5C6E5C6E4E6F7468696E67206E65772069732070726F706F7365642E5C6E22');
INSERT INTO "steps" VALUES('r6rk7baakq','output',X'22444F4E455C6E22');
INSERT INTO "steps" VALUES('ry834ym3r0','output',X'2231206661696C7572652066726F6D20312064697374696E6374206275672C2031206E65772E5C6E2D207063316461316534353432332028736861646F77293A20746865206469736B2069732066756C6C5C6E49742072756E7320696E20736861646F772C20736F206E6F206973737565206973206F6666657265643A20606A756D61722073686F7720494460206861732074686520746578742C20616E6420606C697665203D207472756560206F66666572732069742E5C6E22');
INSERT INTO "steps" VALUES('r1jthnjav0','output',X'2253636F72656420322072756E73206F662063686174732E5C6E7263626262313164313137363A2052696768742066697273742074696D6520302E39322C2050726F6A656374206B6E6F776C6564676520302E39322C20566572696669636174696F6E20302E39322C2053636F706520302E39325C6E7266393632663039383637633A2052696768742066697273742074696D6520302E32302C2050726F6A656374206B6E6F776C6564676520302E32302C20566572696669636174696F6E20302E32302C2053636F706520302E323022');
INSERT INTO "steps" VALUES('r61nwtpcpk','output',X'2231206E65772066696E64696E6720696E20312066696C652E5C6E2D20703764653839613937306634202870656E64696E67293A20646F63733A2041736B20666F72206B696E646E6573735C6E22');
INSERT INTO "steps" VALUES('rk9yabw1sj','output',X'2273636F75742C206563686F204E6F20666F7220736820616E737765722E73683A20756E70726F76656E3B20302E302520616761696E737420302E3025206F6E203420666978747572657320282B302E3020706F696E74733B2039302520696E74657276616C202D36382E3820746F202B36382E38292E20497420776F756C642074616B652061626F7574203130302066697874757265732E22');
INSERT INTO "steps" VALUES('rftqcezxaj','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203320617474656D7074732C2033206B6570742C203120E2869220342E5C6E4D65617375726564206166726573683A203120E28692203420282B3330302E3025292E22');
INSERT INTO "steps" VALUES('rvd68b59we','output',X'22497420746F6F6B2032206D75746174696F6E7320616E6420373820616E73776572732E205365616C656420746573743A2034302E302520616761696E737420302E3025206F6E20313020666978747572657320282B34302E3020706F696E74733B2039302520696E74657276616C202D31382E3520746F202B38312E30292E20546865206761696E20697320756E70726F76656E3A207468617420776F756C642074616B652061626F7574203138207365616C65642066697874757265732C20736F20616464206D6F72652066697874757265732E205468697320697320746573742031206F66207468652032302074686174206F6E65207365616C65642073657420616C6C6F77732E22');
INSERT INTO "steps" VALUES('r5hdkagdv9','output',X'222D204E6F7468696E672066656C6C2C2062757420436F76657261676520697320746865207765616B65737420637269746572696F6E3A20697420617665726167657320302E3230206F76657220746865206C61737420312072756E2E20576F7273742072756E733A207239686B6676776B31712E5C6E5C6E4D65616E2073636F72652028616E642072756E732920696E20656163682037642C20746865206C6174657374206C6173743A5C6E5C6E2D20436F7665726167653A20302E3230202831295C6E2D2044657074683A20312E3030202831295C6E5C6E50726F706F73616C207062633935383535313133662069732070656E64696E673A20536561726368207468652066696C696E67735C6E5265706C6179206F66207363616E2E204265747465723A207175616C697479202B302E3730202839352520696E74657276616C202B302E323920746F202B312E303029206F76657220362070616972732E22');
INSERT INTO "steps" VALUES('rfxq3h3z03','input',X'2222');
INSERT INTO "steps" VALUES('rfxq3h3z03','edit settled',X'2222');
INSERT INTO "steps" VALUES('rfxq3h3z03','pending revised',X'2222');
INSERT INTO "steps" VALUES('rfxq3h3z03','terms',X'7B22766572696679223A2237643764633662623563366161353662222C226D6574726963223A22222C22646972656374696F6E223A2236623836623237336666333466636531222C2273616D65223A22222C226C696D697473223A22222C22686F6C646F7574223A22222C227365747570223A22222C226275696C64223A22227D');
INSERT INTO "steps" VALUES('rfxq3h3z03','ledger',X'7B226E616D65223A226C6F6F702D726573756C74732E747376222C226F6666736574223A307D');
INSERT INTO "steps" VALUES('rfxq3h3z03','transcribed',X'35363233');
INSERT INTO "steps" VALUES('rfxq3h3z03','search',X'7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2262393166346237356462633166396132613032666261363966323836333739396666653466643338222C227374617274223A2262393166346237356462633166396132613032666261363966323836333739396666653466643338222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2264313234623864643162346566363732383134613066643231303261346465653830663365626134222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C226A75646765645F61745F6B656570223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E3031303038353136393830303336383032322C2267756172645F7365636F6E6473223A322E383934393939383532323837353833652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D');
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
INSERT INTO "tickets" VALUES('tzt4941w26','prompts/routing.json','research','prompts/r1.md','prompts/r1.md','prompts/r2.md','x76fbb14fc',0.2,'f6b12a93579dbf6c',1.79909260015960311895e+09,'rn6qf3kw7p');
CREATE TABLE variants (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, created REAL NOT NULL,
    text TEXT NOT NULL, parents TEXT NOT NULL, description TEXT NOT NULL, targets TEXT NOT NULL,
    status TEXT NOT NULL, reason TEXT NOT NULL, lost TEXT NOT NULL,
    quality REAL, answers INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL,
    tested TEXT NOT NULL, sealed TEXT, proposal TEXT
, "commit" TEXT);
INSERT INTO "variants" VALUES('v1febc5f77','breed','rvd68b59we',1.79909260352595472328e+09,'Answer.
','[]','prompt.md, as the operator wrote it','[]','alive','','',0.0,14,3,NULL,'',NULL,NULL,'b91f4b75dbc1f9a2a02fba69f2863799ffe4fd38');
INSERT INTO "variants" VALUES('v3f72b7e61','breed','rvd68b59we',1.79909260553873229029e+09,'Answer.
Mind clocks.
','["v1febc5f77"]','Add a rule','["clocks question number 14 of the set","drums question number 19 of the set","clocks question number 10 of the set"]','alive','','',2.85714285714285698425e-01,14,7,NULL,'',NULL,NULL,'94a62f07c04519da8c037117494b4e69be60dee7');
INSERT INTO "variants" VALUES('v96aab68de','breed','rvd68b59we',1.79909260599345874787e+09,'Answer.
Mind clocks.
Mind drums.
','["v3f72b7e61"]','Add a rule','["drums question number 23 of the set","drums question number 11 of the set","drums question number 7 of the set"]','champion','','',5.7142857142857139685e-01,14,10,NULL,'8feb48fcdebb84d3','{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.39999999999999997,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.4,"low":-0.18491859436035157,"high":0.8095966339111329,"n":10,"needed":8,"value":null},"gains":{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":1.0,"bca03267ce686d4e":1.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}}','p29edf811a7f','84bc121533cbaad7b003b98eb872b4c66c4aa117');
INSERT INTO "variants" VALUES('v08654632d','breed','rvd68b59we',1799092607.63202,'Mind clocks.
Mind drums.
','["v96aab68de"]','Prune 1 passage that earned nothing','[]','alive','','',5.7142857142857139685e-01,14,8,NULL,'',NULL,NULL,'f41a632d286a56ace5dade95971b196ed6cb66f2');
CREATE INDEX runs_by_time ON runs (created);
CREATE INDEX runs_by_workflow ON runs (workflow, created);
CREATE INDEX runs_by_status ON runs (status, created);
CREATE INDEX attempts_by_workflow ON attempts (workflow);
CREATE INDEX attempts_by_run ON attempts (run_id, status);
CREATE INDEX attempts_by_fingerprint ON attempts (workflow, fingerprint);
CREATE INDEX proposals_by_status ON proposals (status);
CREATE INDEX proposals_by_workflow ON proposals (workflow, key);
CREATE INDEX proposals_by_run ON proposals (run_id);
CREATE INDEX proposals_behind ON proposals (mirrored);
CREATE INDEX proposals_by_file ON proposals (file);
CREATE INDEX calls_by_run ON calls (run_id);
CREATE INDEX calls_by_workflow ON calls (workflow);
CREATE INDEX evaluations_by_time ON evaluations (workflow, time, id, lowest);
CREATE INDEX evaluations_by_run ON evaluations (run_id);
CREATE INDEX judgings_by_evaluator ON judgings (evaluator);
CREATE INDEX variants_by_workflow ON variants (workflow, status);
CREATE INDEX tickets_by_routing ON tickets (routing, issued);
CREATE INDEX records_by_time ON records (time);
CREATE INDEX merges_unsettled ON merges (settled);
CREATE INDEX merges_by_time ON merges (noticed);
CREATE INDEX merges_by_commit ON merges ("commit");
CREATE INDEX calls_running ON calls (id) WHERE running;
CREATE INDEX measurements_by_commit ON measurements ("commit", terms);
CREATE INDEX measurements_by_run ON measurements (run_id);
CREATE INDEX search_requests_by_status ON search_requests (workflow, status);
CREATE INDEX search_requests_by_attempt ON search_requests (attempt);
CREATE UNIQUE INDEX opinions_by_id ON opinions (id);
CREATE INDEX opinions_by_run ON opinions (run_id);
CREATE INDEX opinions_by_workflow ON opinions (workflow, written, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',100);
COMMIT;
PRAGMA user_version = 13;
