BEGIN TRANSACTION;
CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);
INSERT INTO "activities" VALUES('rxjvtkabq7:3','rxjvtkabq7','up',3,'optimizer',1.79909194094996285439e+09,'[]');
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
, proof TEXT, agent TEXT NOT NULL DEFAULT '', based_on TEXT, metrics TEXT NOT NULL DEFAULT '{}', metric_name TEXT NOT NULL DEFAULT '', unit TEXT NOT NULL DEFAULT '');
INSERT INTO "attempts" VALUES('rh1t59dsca:0','rh1t59dsca','wide',0,'baseline',1.79909193358936715127e+09,NULL,'c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6',1.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":1.0}','','');
INSERT INTO "attempts" VALUES('rh1t59dsca:1','rh1t59dsca','wide',1,'keep',1.79909193360526823996e+09,'c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0',2.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'b399bea411e963d9','proven','sh add.sh',NULL,'{"value":2.0}','','');
INSERT INTO "attempts" VALUES('rh1t59dsca:2','rh1t59dsca','wide',2,'keep',1799091933.85031,'b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0','7db2d95098c527054c92dc8e368f9f8604ad12fc',3.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'8aa6d269eb28df9e','proven','sh add.sh',NULL,'{"value":3.0}','','');
INSERT INTO "attempts" VALUES('rh1t59dsca:3','rh1t59dsca','wide',3,'keep',1.79909193404510807986e+09,'7db2d95098c527054c92dc8e368f9f8604ad12fc','d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44',4.0,1.0,'Add a part','Better; the metric is deterministic.','','better',0.0,4,'75eaa051b76e415d','proven','sh add.sh',NULL,'{"value":4.0}','','');
INSERT INTO "attempts" VALUES('rxjvtkabq7:0','rxjvtkabq7','up',0,'baseline',1799091940.39843,NULL,'c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6',10.0,NULL,'baseline','','','',0.0,0,'',NULL,'',NULL,'{"value":10.0}','','');
INSERT INTO "attempts" VALUES('rxjvtkabq7:1','rxjvtkabq7','up',1,'keep',1.79909194041922783856e+09,'c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','9bd9b4080fe33ad5bb3fa461e73590ea437937ff',11.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'17f6470b597db90d','proven','sh climb.sh',NULL,'{"value":11.0}','','');
INSERT INTO "attempts" VALUES('rxjvtkabq7:2','rxjvtkabq7','up',2,'keep',1.79909194068070077895e+09,'9bd9b4080fe33ad5bb3fa461e73590ea437937ff','d32faa87c5fd79281a2082185676371f972fd6b1',12.0,1.0,'Up','Better; the metric is deterministic.','','better',0.0,4,'f232bdf2080f0011','proven','sh climb.sh',NULL,'{"value":12.0}','','');
INSERT INTO "attempts" VALUES('rxjvtkabq7:3','rxjvtkabq7','up',3,'running',1.79909194094948196411e+09,NULL,NULL,NULL,NULL,'','','','',NULL,0,'',NULL,'sh climb.sh',NULL,'{}','','');
CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
, id TEXT NOT NULL DEFAULT '', running INTEGER NOT NULL DEFAULT 0);
INSERT INTO "calls" VALUES('rfba959rv1','tidy','task','echo tidy > shelf; echo Tidy the shelf','command',1.79909193242686653137e+09,0.0353686190010194,175,3,0,NULL,1,'c7m78kg38n',0);
INSERT INTO "calls" VALUES('re22t39sr0','scan','task','sh scan.sh','command',1.79909193263042283062e+09,6.15159500011941418051e-03,0,0,0,0.01,0,'c5vsy9cxs7',0);
INSERT INTO "calls" VALUES('r7000azpej','score','judge','sh judge.sh','command',1.79909193266705608365e+09,3.66682600015337811782e-02,363,10,0,NULL,1,'ca1gyswjkz',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','analyst','sed -i ''s/the news first/the filings first/'' scan.md; echo ''Search the filings''; echo ''They are fuller.''','command',1.7990919328619537354e+09,0.0790066570007184,432,9,0,NULL,1,'chbtqxt4vt',0);
INSERT INTO "calls" VALUES('rpyfm6zg5q','faults','triager','echo Probably a leak.','command',1.79909193282642054564e+09,1.43922152999948593787e-01,64,4,0,NULL,1,'cva5n3t8mt',0);
INSERT INTO "calls" VALUES('rxw60bmz1b','polish','enhancer','echo Be kind. >> skill.md; echo docs: Ask for kindness','command',1.79909193289909601206e+09,9.37730759997066343203e-02,270,5,0,NULL,1,'ccfvhhyhbt',0);
INSERT INTO "calls" VALUES('re57yg5gfv','listen','judge','sh listen.sh','command',1.79909193294362354281e+09,7.6098616000308538787e-02,519,25,0,NULL,1,'cyts6g3gny',0);
INSERT INTO "calls" VALUES('r660qzejjc','retro','analyst','echo Nothing to change','command',1.79909193303317451479e+09,1.37327021999226417392e-01,428,4,0,NULL,1,'cph8cdn3gb',0);
INSERT INTO "calls" VALUES('re57yg5gfv','listen','judge','sh listen.sh','command',1.79909193306479549406e+09,1.07049823998750071041e-01,536,25,0,NULL,1,'cwjwp007d7',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','echo No','command',1.79909193309285640716e+09,1.01189312001224607229e-01,119,0,0,NULL,1,'c66dtr9zy5',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','sh answer.sh','command',1.79909193305983567236e+09,2.40437129001293214969e-01,119,0,0,NULL,1,'c97kzw9x5h',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','sh answer.sh','command',1.79909193314571189885e+09,1.61324012999102706089e-01,119,0,0,NULL,1,'ccg2wrbkhs',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','echo No','command',1.79909193308523845675e+09,2.2629723800127976574e-01,119,0,0,NULL,1,'ce6ade2efj',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193318295288085e+09,1.3270359600028314162e-01,10,0,0,NULL,1,'c2y2rbnb8w',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193331650233273e+09,2.27909730001556454226e-02,0,0,0,0.01,0,'cnagpk1mwe',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193315969157217e+09,0.185829535999801,11,0,0,NULL,1,'cgztzft4y2',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193323346519467e+09,1.43396199999187956564e-01,10,0,0,NULL,1,'cff2mgp2f6',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193326145362855e+09,1.15991889999349950812e-01,11,0,0,NULL,1,'c5z8zx6a1x',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','echo No','command',1.79909193338087582594e+09,1.74086690003605326637e-02,119,0,0,NULL,1,'ckvf4qndjt',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','echo No','command',1.79909193338603544233e+09,2.47320210000907536596e-02,119,0,0,NULL,1,'cnngk8w5kb',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','sh answer.sh','command',1.79909193339609503742e+09,2.4268309000035515055e-02,119,0,0,NULL,1,'cpv566b26t',0);
INSERT INTO "calls" VALUES('rgvr1e3wpb','cheaper','task','sh answer.sh','command',1799091933.38908,3.21311070001684129238e-02,119,0,0,NULL,1,'cpftr8tcma',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.7990919334138872624e+09,1.89924870010145241394e-02,0,0,0,0.01,0,'ck17ygkt8s',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193345821619026e+09,3.59037800008081831037e-02,10,0,0,NULL,1,'cfewneh6qx',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193346198081975e+09,3.82738290009001502767e-02,10,0,0,NULL,1,'cy6q7x47kv',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193346416401869e+09,3.65456910003558732569e-02,11,0,0,NULL,1,'c6sbbmbtr2',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193348693203923e+09,2.7193017000172403641e-02,10,0,0,NULL,1,'cavd0ep91v',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.79909193349774742124e+09,7.01283660000626696273e-02,236,19,0,NULL,1,'cb6q1p2ds2',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','mutator','sh mutate.sh','command',1.79909193354956150048e+09,0.067533015000663,309,2,0,NULL,1,'cxwyaqzkk7',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','mutator','sh mutate.sh','command',1.79909193354184365276e+09,8.70571750001545296981e-02,309,2,0,NULL,1,'c9xgyewt0z',0);
INSERT INTO "calls" VALUES('rh1t59dsca','wide','optimizer','sh add.sh','command',1.79909193362313532833e+09,7.06248860005871392786e-02,660,2,0,NULL,1,'cef7mhtfh2',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193359242057801e+09,1.02403613998831133358e-01,0,0,0,0.01,0,'cxax3vxbd4',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193371084022523e+09,1.79324360015016281977e-02,14,2,0,NULL,1,'c37tsmf39a',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193370752477645e+09,2.20662009996885899454e-02,0,0,0,0.01,0,'c7ncyzzf1y',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193371296477316e+09,1.80888800005050143226e-02,14,0,0,NULL,1,'ctns3sajyf',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193371600699428e+09,2.03673769992747111245e-02,14,0,0,NULL,1,'cdebsnpf0j',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193373826146121e+09,1.10826489999453769996e-02,14,2,0,NULL,1,'czhkfc596g',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193376103591919e+09,1.97946940006659133359e-02,14,2,0,NULL,1,'czsw0sa9zr',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193376332306865e+09,1.78973340007360093295e-02,14,0,0,NULL,1,'crbmwd253a',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193376597118375e+09,1.7093754999223165214e-02,14,2,0,NULL,1,'cq363k219y',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193377388405797e+09,1.11609859995951410382e-02,14,0,0,NULL,1,'cs3ph6tkdy',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.79909193375553441048e+09,6.83610200012481072917e-02,236,19,0,NULL,1,'c29ref84a1',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193382273221019e+09,2.12479620004160096868e-02,17,0,0,NULL,1,'c7bq1nwe9z',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193381234788896e+09,3.19138329996349057182e-02,17,2,0,NULL,1,'cm20fwemeg',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193382544112206e+09,1.8711158001678995788e-02,17,1,0,NULL,1,'cqy47r324r',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193385228037835e+09,1.73660569998901337385e-02,17,1,0,NULL,1,'c22jbp00qw',0);
INSERT INTO "calls" VALUES('rh1t59dsca','wide','optimizer','sh add.sh','command',1.79909193386268258089e+09,1.91025110016198595985e-02,683,2,0,NULL,1,'cxkxkfhe49',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193383639216421e+09,5.97481380009412532672e-02,0,0,0,0.01,0,'ckzdhtmppk',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193389364051819e+09,2.00523330004216404631e-02,17,2,0,NULL,1,'cbt9p3322w',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919338996901512e+09,1.49433980004687327891e-02,17,0,0,NULL,1,'c32kcw7961',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919338974461555e+09,1.75829250001697801053e-02,14,0,0,NULL,1,'c53tgc5d6b',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193388791537287e+09,2.72164270008943276479e-02,17,2,0,NULL,1,'c2zzx0y4ez',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193391474318511e+09,1.17969610000727698206e-02,0,0,0,0.01,0,'cezjebsbh3',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193391924834251e+09,2.05825879984331550076e-02,17,0,0,NULL,1,'cz5b2hg7j7',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193392157721515e+09,2.36655569988215574994e-02,14,0,0,NULL,1,'cfbk423zsn',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193395233559607e+09,1.30666189998009940609e-02,16,1,0,NULL,1,'cqtcayhqh4',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193396357059476e+09,1.88909459993737982586e-02,17,0,0,NULL,1,'cdqy6sgjwv',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193397262549395e+09,2.03845190007996279746e-02,17,0,0,NULL,1,'ctpzw8sgnv',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193396811389921e+09,2.86997359999077161774e-02,13,0,0,NULL,1,'cvz414tzdj',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193397504639632e+09,2.65394430007290793582e-02,14,0,0,NULL,1,'cdhtzd0aw1',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193398459601401e+09,1.78306500001781387254e-02,14,0,0,NULL,1,'c5w76z40zh',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193399989628787e+09,1.52630009997665183618e-02,13,0,0,NULL,1,'c69pz5v2vf',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193400380158422e+09,1.17451579990301979705e-02,16,0,0,NULL,1,'c7t1e0kjbf',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919340177030563e+09,1.18449670007976237684e-02,17,1,0,NULL,1,'c56enmspar',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193401696825033e+09,1.49729269996896618977e-02,17,2,0,NULL,1,'c8jcxptbez',0);
INSERT INTO "calls" VALUES('rh1t59dsca','wide','optimizer','sh add.sh','command',1.79909193405345273013e+09,1.33277780005300883203e-02,700,2,0,NULL,1,'c4dmb1jb83',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.7990919339655117989e+09,1.05941641000754316337e-01,236,19,0,NULL,1,'cdfezmxq0t',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193407857775689e+09,1.67097470002772752195e-02,14,0,0,NULL,1,'ccewahpk8x',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.799091934100856781e+09,1.49933920001785736531e-02,15,1,0,NULL,1,'cs2y15mx8v',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193412534928321e+09,1.72109560007811523973e-02,15,2,0,NULL,1,'ck5tmz62fn',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193408915662765e+09,0.0666289320015494,0,0,0,0.01,0,'ccjkeygnyr',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919341476006508e+09,1.04649989989411551505e-02,15,1,0,NULL,1,'c5dkq6n68j',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193416114425662e+09,1.00635239996336167678e-02,15,1,0,NULL,1,'crd46xn07a',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193417338752747e+09,1.96339129997795680537e-02,15,0,0,NULL,1,'cnka8zz0df',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193418297624587e+09,1.81098659995768684893e-02,14,0,0,NULL,1,'c4bvdhmkq1',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193418474626542e+09,1.98495650001859758049e-02,15,2,0,NULL,1,'c139ep2qrb',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193419166755674e+09,1.73434130010718945413e-02,0,0,0,0.01,0,'cxdv8m8hgk',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193421406888961e+09,2.50618999998550862073e-02,15,0,0,NULL,1,'ct5t8f5cyw',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193422088170056e+09,1.99662899995018960908e-02,15,0,0,NULL,1,'cvttf1qrve',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193421258115771e+09,2.77973060001386329531e-02,15,0,0,NULL,1,'cggmqtpgzc',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193422802829746e+09,6.43967169999086763709e-02,14,1,0,NULL,1,'c45nggg31k',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193430007767673e+09,3.02640989993960829451e-02,15,2,0,NULL,1,'cf5kdh39hp',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193429794979097e+09,0.0389751510010683,15,2,0,NULL,1,'cjzdhayaxt',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193434186387059e+09,1.33427609998761909082e-02,15,0,0,NULL,1,'c526jps21e',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193436818647384e+09,2.90762460008409107103e-02,11,0,0,NULL,1,'czrxvqppz2',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.79909193426700425143e+09,1.24032984000223223119e-01,236,19,0,NULL,1,'cjjw3m85fv',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193437846827512e+09,2.63955089994851732626e-02,11,0,0,NULL,1,'cnrqrdp2j2',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193437422370914e+09,4.60627920001570601016e-02,10,0,0,NULL,1,'casgehcg6b',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193444252490999e+09,2.2488851000161957927e-02,10,0,0,NULL,1,'cec30nkx4y',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193445134449004e+09,2.18990820012550102546e-02,10,0,0,NULL,1,'cngdez4z7a',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193443251395221e+09,4.11867399998300243169e-02,10,0,0,NULL,1,'cz7a38jswj',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193441101336475e+09,1.02288341000530635938e-01,0,0,0,0.01,0,'c34bpj1dt4',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193453074622154e+09,1.03077940002549439668e-02,0,0,0,0.01,0,'ce0x8c1chf',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919345789659023e+09,1.2070904000211157836e-02,10,0,0,NULL,1,'cwzwatsrq9',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193459575986857e+09,2.30648109991307137534e-02,17,0,0,NULL,1,'cc6fnkyb10',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193460299420353e+09,3.23761580002610571682e-02,10,0,0,NULL,1,'cbgbb2rx2z',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193461931109433e+09,2.96500829990691272541e-02,17,2,0,NULL,1,'cttgbm87rx',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193467695689206e+09,2.17629790004139067605e-02,16,0,0,NULL,1,'ct6q13m5mh',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919346531853676e+09,5.22884179990796837955e-02,10,0,0,NULL,1,'cv1j79h7pn',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193468893957136e+09,1.94336749991634860634e-02,10,0,0,NULL,1,'cm9my9wab5',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193466410064691e+09,4.58354429993050871416e-02,16,0,0,NULL,1,'cz4wpww8h8',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.799091934569106102e+09,1.52877915999852120876e-01,236,19,0,NULL,1,'ce8n5dr6c3',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193472797846792e+09,1.86454800004867138341e-02,17,2,0,NULL,1,'c3jcehecrg',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193472896981238e+09,1.78685500013671116903e-02,17,0,0,NULL,1,'c2zmjycegg',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193472218370437e+09,2.85119760010275058448e-02,11,0,0,NULL,1,'cbfgm92mec',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193472576069833e+09,2.72018520008714403957e-02,10,0,0,NULL,1,'c6x83vnr26',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193477000737193e+09,2.90995509985805256292e-02,10,0,0,NULL,1,'cz7gp6em0h',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919347677819729e+09,4.25892109997221268713e-02,10,0,0,NULL,1,'c34vakr3fb',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193478444552421e+09,3.681633099949976895e-02,17,1,0,NULL,1,'cxvk77t47z',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193476499104495e+09,5.94271850004588486626e-02,16,1,0,NULL,1,'ceph313ffh',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193473182487483e+09,1.14833653000459889881e-01,0,0,0,0.01,0,'cangzmfzk3',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193483578777311e+09,1.79515840009116800501e-02,17,0,0,NULL,1,'cg29z9v3j8',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.7990919348416860103e+09,1.25477849996968870982e-02,17,0,0,NULL,1,'cq5fmp1jdh',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193483039951321e+09,2.58545720007532509043e-02,10,0,0,NULL,1,'cj2n5hep94',0);
INSERT INTO "calls" VALUES('r97g7ts69g','breed','answer','sh answer.sh','command',1.79909193486215734482e+09,1.50099379989114822819e-02,11,0,0,NULL,1,'cjmg03rxe0',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','task','sh scan.sh','command',1.79909193488077735895e+09,1.13172399996983585879e-02,0,0,0,0.01,0,'cg4xnbqva9',0);
INSERT INTO "calls" VALUES('rkc3vex4tj','amend','judge','sh judge.sh','command',1.79909193492168259617e+09,7.00793859996338142082e-02,236,19,0,NULL,1,'cpvevjsqan',0);
INSERT INTO "calls" VALUES('rxjvtkabq7','up','optimizer','sh climb.sh','command',1.79909194042783951764e+09,7.61925299993890803307e-02,656,0,0,NULL,1,'ccdhkbcfh8',0);
INSERT INTO "calls" VALUES('rxjvtkabq7','up','optimizer','sh climb.sh','command',1.79909194071630716325e+09,3.27362759999232366681e-02,677,0,0,NULL,1,'c0mb5k9gf5',0);
INSERT INTO "calls" VALUES('rxjvtkabq7','up','optimizer','sh climb.sh','sh climb.sh',1.79909194099870395656e+09,5.84900044486857950687e-06,692,0,0,NULL,1,'ctffdgh19z',1);
CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);
INSERT INTO "chains" VALUES('r2vp950j6y','["make","read"]','["rz7479yet4"]',0,0);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);
INSERT INTO "days" VALUES('2027-01-04',1.29999999999999976685e-01,106,10462);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "diffs" VALUES('p01e4869230d','diff --git a/shelf b/shelf
new file mode 100644
index 0000000..8c96216
--- /dev/null
+++ b/shelf
@@ -0,0 +1 @@
+tidy
');
INSERT INTO "diffs" VALUES('p42dafd50a61','diff --git a/file b/file
new file mode 100644
index 0000000..c5f1b8e
--- /dev/null
+++ b/file
@@ -0,0 +1 @@
+made
');
INSERT INTO "diffs" VALUES('p5deee614533','the disk is full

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
INSERT INTO "diffs" VALUES('pf7dbecb4163','diff --git a/note b/note
new file mode 100644
index 0000000..0cfbf08
--- /dev/null
+++ b/note
@@ -0,0 +1 @@
+2
');
INSERT INTO "diffs" VALUES('pd9cb3b0dd42','diff --git a/skill.md b/skill.md
index 069d08d..f6dfbd4 100644
--- a/skill.md
+++ b/skill.md
@@ -1 +1,2 @@
 Be brief.
+Be kind.
');
INSERT INTO "diffs" VALUES('p70b99096fc1','diff --git a/parts/1 b/parts/1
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
INSERT INTO "diffs" VALUES('pf67d478689b','diff --git a/prompt.md b/prompt.md
index ed8ba30..89ef383 100644
--- a/prompt.md
+++ b/prompt.md
@@ -1 +1,3 @@
 Answer.
+Mind clocks.
+Mind drums.
');
INSERT INTO "diffs" VALUES('p0f94df795ba','diff --git a/scan.md b/scan.md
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
INSERT INTO "evaluations" VALUES('8fb823db197c4237','scout','day-29',1796586272.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('7087de8cbe64f1d0','scout','day-28',1796672672.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('1a5da774f0ed2daf','scout','day-27',1796759072.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('ccb06e9a00471e62','scout','day-26',1796845472.28,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('6db1688b5fd6b817','scout','day-25',1796931872.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('288459d1640204a5','scout','day-24',1797018272.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('68bb25235d684ca6','scout','day-23',1797104672.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('0ce0dec51c02b63f','scout','day-22',1797191072.28,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('adad01244d40a1b6','scout','day-21',1797277472.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4d57f7cbac074c86','scout','day-20',1797363872.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('933a20bb9c54e37f','scout','day-19',1797450272.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('ad8842932c0d63f8','scout','day-18',1797536672.28,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c3adf5c74ea72f09','scout','day-17',1797623072.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('849290fd6ebe44ed','scout','day-16',1797709472.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c706bd206c414478','scout','day-15',1797795872.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('f765f22e676bc337','scout','day-14',1797882272.28,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('5e9f1cd867cb2bb4','scout','day-13',1797968672.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('37eaa5b0f6b0734d','scout','day-12',1798055072.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('c3408c303358ab0f','scout','day-11',1798141472.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('1db7eab6b2da3305','scout','day-10',1798227872.28,'','{"Coverage":0.84,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('d93af33f61ff5246','scout','day-9',1798314272.28,'','{"Coverage":0.83,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('54606796d39374bd','scout','day-8',1798400672.28,'','{"Coverage":0.86,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('dcef5e7dcaa5b5e5','scout','day-7',1798487072.28,'','{"Coverage":0.87,"Depth":0.8}',0.8,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('ad3eca9aa281e15a','scout','day-6',1798573472.28,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('aac6bf9d2255d666','scout','day-5',1798659872.28,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('9b5dbfbfa0db0173','scout','day-4',1798746272.28,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('8d0e1df0d40d0103','scout','day-3',1798832672.28,'','{"Coverage":0.61,"Depth":0.8}',0.61,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('4e05a7d4746410ce','scout','day-2',1798919072.28,'','{"Coverage":0.6,"Depth":0.8}',0.6,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('39c882d6c112f7fd','scout','day-1',1799005472.28,'','{"Coverage":0.63,"Depth":0.8}',0.63,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('356ff3a699534261','scout','day0',1799091872.28,'','{"Coverage":0.64,"Depth":0.8}',0.64,'','[]','','{}','','','','import',0.0,'[]','{}','','{}','{}','{}');
INSERT INTO "evaluations" VALUES('b5b4a90c0ed2e470','chats','rcbbb11d1176',1799005532.255,'finished','{"Right first time":0.9,"Project knowledge":0.9,"Verification":0.9,"Scope":0.9}',0.9,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799091933.02,'[]','{}','1799005533.255','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e256c20d907c8d3a','chats','rf962f09867c',1799005532.255,'finished','{"Right first time":0.21,"Project knowledge":0.21,"Verification":0.21,"Scope":0.21}',0.21,'','[]','listen','{"Right first time":"ae6df0f9","Project knowledge":"0addbdf4","Verification":"ec977224","Scope":"febec92f"}','30d2a77abaca2eab','','','judge:listen',1799091933.172,'[]','{}','1799005535.255','{}','{}','{}');
INSERT INTO "evaluations" VALUES('e3e901d72da787a0','scan','re22t39sr0',1799091932.622,'finished','{"Coverage":0.3,"Depth":1.0}',0.3,'operator: Acme is there.','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799091932.704,'[]','{}','1799091932.6431038','{}','{"Coverage":"operator"}','{}');
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1.7990919322785444259e+09,'project.trusted','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(2,1.7990919322793240547e+09,'engine.started','{"pid":16661}');
INSERT INTO "events" VALUES(3,1.79909193235033273701e+09,'config.read','{"version":"02e34ded04260499"}');
INSERT INTO "events" VALUES(4,1.79909193235434103014e+09,'run.queued','{"run":"rfba959rv1","workflow":"tidy","trigger":"operator"}');
INSERT INTO "events" VALUES(5,1.79909193235846614836e+09,'run.started','{"run":"rfba959rv1","workflow":"tidy"}');
INSERT INTO "events" VALUES(6,1.79909193236182808877e+09,'run.note','{"run":"rfba959rv1","workflow":"tidy","text":"Track research, with prompts/r1.md."}');
INSERT INTO "events" VALUES(7,1.79909193248818707463e+09,'proposal.pending','{"proposal":"p01e4869230d","run":"rfba959rv1","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(8,1.79909193249194836617e+09,'ticket.recorded','{"ticket":"tq2j3kwpk8","outcome":"success"}');
INSERT INTO "events" VALUES(9,1.79909193249223613737e+09,'run.finished','{"run":"rfba959rv1","workflow":"tidy","stopped":"","text":""}');
INSERT INTO "events" VALUES(10,1.79909193257080292699e+09,'proposal.applied','{"proposal":"p01e4869230d","run":"rfba959rv1","workflow":"tidy","title":"Tidy the shelf","reason":""}');
INSERT INTO "events" VALUES(11,1.79909193262111163141e+09,'run.queued','{"run":"re22t39sr0","workflow":"scan","trigger":"operator"}');
INSERT INTO "events" VALUES(12,1.79909193262218332289e+09,'run.started','{"run":"re22t39sr0","workflow":"scan"}');
INSERT INTO "events" VALUES(13,1.79909193264317035674e+09,'run.finished','{"run":"re22t39sr0","workflow":"scan","stopped":"","text":""}');
INSERT INTO "events" VALUES(14,1.79909193264341783517e+09,'run.queued','{"run":"r7000azpej","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(15,1.7990919326441502571e+09,'run.started','{"run":"r7000azpej","workflow":"score"}');
INSERT INTO "events" VALUES(16,1.79909193270505809785e+09,'run.scored','{"run":"r7000azpej","workflow":"score","of":"scan","subject":"re22t39sr0","scores":{"Coverage":0.2,"Depth":1.0}}');
INSERT INTO "events" VALUES(17,1.79909193270543980597e+09,'run.finished','{"run":"r7000azpej","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(18,1799091932.70841,'run.queued','{"run":"r0e10w07z4","workflow":"chats","trigger":"operator"}');
INSERT INTO "events" VALUES(19,1.7990919327085561752e+09,'run.queued','{"run":"rfftedmtgx","workflow":"note","trigger":"operator"}');
INSERT INTO "events" VALUES(20,1.79909193270875096323e+09,'run.queued','{"run":"rh1t59dsca","workflow":"wide","trigger":"operator"}');
INSERT INTO "events" VALUES(21,1799091932.70891,'run.queued','{"run":"r97g7ts69g","workflow":"breed","trigger":"operator"}');
INSERT INTO "events" VALUES(22,1.79909193270902776715e+09,'run.queued','{"run":"rkc3vex4tj","workflow":"amend","trigger":"operator"}');
INSERT INTO "events" VALUES(23,1.7990919327091748714e+09,'run.queued','{"run":"rgvr1e3wpb","workflow":"cheaper","trigger":"operator"}');
INSERT INTO "events" VALUES(24,1.79909193270928287507e+09,'run.queued','{"run":"r660qzejjc","workflow":"retro","trigger":"operator"}');
INSERT INTO "events" VALUES(25,1.7990919327094316482e+09,'run.queued','{"run":"rpyfm6zg5q","workflow":"faults","trigger":"operator"}');
INSERT INTO "events" VALUES(26,1.79909193270954322809e+09,'run.queued','{"run":"rxw60bmz1b","workflow":"polish","trigger":"operator"}');
INSERT INTO "events" VALUES(27,1.79909193271482563021e+09,'run.queued','{"run":"r2vp950j6y","workflow":"both","trigger":"operator"}');
INSERT INTO "events" VALUES(28,1.79909193271554732323e+09,'run.started','{"run":"r0e10w07z4","workflow":"chats"}');
INSERT INTO "events" VALUES(29,1.79909193271590709685e+09,'run.started','{"run":"rfftedmtgx","workflow":"note"}');
INSERT INTO "events" VALUES(30,1.79909193271863365173e+09,'run.started','{"run":"rh1t59dsca","workflow":"wide"}');
INSERT INTO "events" VALUES(31,1.79909193272500658039e+09,'run.started','{"run":"r97g7ts69g","workflow":"breed"}');
INSERT INTO "events" VALUES(32,1.799091932725520134e+09,'run.started','{"run":"rkc3vex4tj","workflow":"amend"}');
INSERT INTO "events" VALUES(33,1799091932.72579,'run.started','{"run":"rgvr1e3wpb","workflow":"cheaper"}');
INSERT INTO "events" VALUES(34,1.79909193272606086726e+09,'run.started','{"run":"r660qzejjc","workflow":"retro"}');
INSERT INTO "events" VALUES(35,1.79909193272632098202e+09,'run.started','{"run":"rpyfm6zg5q","workflow":"faults"}');
INSERT INTO "events" VALUES(36,1.79909193273322796828e+09,'run.started','{"run":"rxw60bmz1b","workflow":"polish"}');
INSERT INTO "events" VALUES(37,1.79909193273357772831e+09,'run.started','{"run":"r2vp950j6y","workflow":"both"}');
INSERT INTO "events" VALUES(38,1.79909193273386907576e+09,'run.queued','{"run":"rz7479yet4","workflow":"make","trigger":"chain"}');
INSERT INTO "events" VALUES(39,1.79909193273421406751e+09,'run.started','{"run":"rz7479yet4","workflow":"make"}');
INSERT INTO "events" VALUES(40,1.79909193282338786129e+09,'run.note','{"run":"r97g7ts69g","workflow":"breed","text":"It has 24 fixtures: 14 open and 10 sealed."}');
INSERT INTO "events" VALUES(41,1.79909193283415913579e+09,'run.finished','{"run":"r0e10w07z4","workflow":"chats","stopped":"","text":""}');
INSERT INTO "events" VALUES(42,1799091932.83447,'run.queued','{"run":"re57yg5gfv","workflow":"listen","trigger":"after"}');
INSERT INTO "events" VALUES(43,1.79909193283642411228e+09,'run.started','{"run":"re57yg5gfv","workflow":"listen"}');
INSERT INTO "events" VALUES(44,1.79909193291535472866e+09,'run.note','{"run":"r97g7ts69g","workflow":"breed","text":"sh answer.sh gets a variant as the system prompt, and then the input."}');
INSERT INTO "events" VALUES(45,1.79909193291681647301e+09,'run.note','{"run":"r97g7ts69g","workflow":"breed","text":"max_calls = 1000 allows about 57 variants, and then the sealed test."}');
INSERT INTO "events" VALUES(46,1.79909193302119779583e+09,'run.scored','{"run":"re57yg5gfv","workflow":"listen","of":"chats","subject":"rcbbb11d1176","scores":{"Right first time":0.9,"Project knowledge":0.9,"Verification":0.9,"Scope":0.9}}');
INSERT INTO "events" VALUES(47,1.79909193304570865631e+09,'proposal.pending','{"proposal":"p42dafd50a61","run":"rz7479yet4","workflow":"make","title":"Edits by make","reason":""}');
INSERT INTO "events" VALUES(48,1.79909193307993483549e+09,'run.finished','{"run":"rz7479yet4","workflow":"make","stopped":"","text":""}');
INSERT INTO "events" VALUES(49,1.79909193309112620351e+09,'proposal.shadow','{"proposal":"p5deee614533","run":"rpyfm6zg5q","workflow":"faults","title":"the disk is full","reason":""}');
INSERT INTO "events" VALUES(50,1.7990919330916335583e+09,'run.finished','{"run":"rpyfm6zg5q","workflow":"faults","stopped":"","text":""}');
INSERT INTO "events" VALUES(51,1.79909193310524368283e+09,'run.waiting','{"run":"r2vp950j6y","workflow":"both","text":"for the decision on p42dafd50a61","gate":"p42dafd50a61"}');
INSERT INTO "events" VALUES(52,1.79909193317287516592e+09,'run.scored','{"run":"re57yg5gfv","workflow":"listen","of":"chats","subject":"rf962f09867c","scores":{"Right first time":0.21,"Project knowledge":0.21,"Verification":0.21,"Scope":0.21}}');
INSERT INTO "events" VALUES(53,1.79909193317320251466e+09,'run.finished','{"run":"re57yg5gfv","workflow":"listen","stopped":"","text":""}');
INSERT INTO "events" VALUES(54,1.79909193320406913759e+09,'proposal.pending','{"proposal":"pf7dbecb4163","run":"rfftedmtgx","workflow":"note","title":"DONE","reason":""}');
INSERT INTO "events" VALUES(55,1.79909193325297617907e+09,'run.finished','{"run":"rfftedmtgx","workflow":"note","stopped":"","text":""}');
INSERT INTO "events" VALUES(56,1.79909193325388979908e+09,'run.finished','{"run":"r660qzejjc","workflow":"retro","stopped":"","text":""}');
INSERT INTO "events" VALUES(57,1.79909193327504158014e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Replaying scan under the old and the new text, in up to 8 pairs."}');
INSERT INTO "events" VALUES(58,1.79909193337419867509e+09,'proposal.pending','{"proposal":"pd9cb3b0dd42","run":"rxw60bmz1b","workflow":"polish","title":"docs: Ask for kindness","reason":""}');
INSERT INTO "events" VALUES(59,1.79909193339389133449e+09,'run.finished','{"run":"rxw60bmz1b","workflow":"polish","stopped":"","text":""}');
INSERT INTO "events" VALUES(60,1.79909193350257468222e+09,'run.finished','{"run":"rgvr1e3wpb","workflow":"cheaper","stopped":"","text":""}');
INSERT INTO "events" VALUES(61,1.79909193356828141208e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 1: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(62,1.79909193359021162984e+09,'attempt.finished','{"run":"rh1t59dsca","workflow":"wide","iteration":0,"status":"baseline","commit":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","metric":1.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(63,1.79909193359108591082e+09,'run.note','{"run":"rh1t59dsca","workflow":"wide","text":"Forecast: up to 3 attempts (1 verify run each) in about 0.26s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(64,1.79909193360537195205e+09,'attempt.started','{"run":"rh1t59dsca","workflow":"wide","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(65,1799091933.80449,'run.note','{"run":"r97g7ts69g","workflow":"breed","text":"v3f72b7e61 won     Add a rule"}');
INSERT INTO "events" VALUES(66,1.79909193382736635209e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 2: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(67,1.7990919338335475922e+09,'attempt.finished','{"run":"rh1t59dsca","workflow":"wide","iteration":1,"status":"keep","commit":"b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0","metric":2.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(68,1.79909193385041117673e+09,'attempt.started','{"run":"rh1t59dsca","workflow":"wide","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(69,1.79909193402730941766e+09,'attempt.finished','{"run":"rh1t59dsca","workflow":"wide","iteration":2,"status":"keep","commit":"7db2d95098c527054c92dc8e368f9f8604ad12fc","metric":3.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(70,1.79909193404523539546e+09,'attempt.started','{"run":"rh1t59dsca","workflow":"wide","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(71,1.79909193407199883459e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 3: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(72,1.79909193407679080965e+09,'run.note','{"run":"r97g7ts69g","workflow":"breed","text":"v96aab68de won     Add a rule"}');
INSERT INTO "events" VALUES(73,1.79909193419401764865e+09,'attempt.finished','{"run":"rh1t59dsca","workflow":"wide","iteration":3,"status":"keep","commit":"d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44","metric":4.0,"delta":1.0,"description":"Add a part","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(74,1.79909193440199255938e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 4: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(75,1.79909193441746592528e+09,'proposal.pending','{"proposal":"p70b99096fc1","run":"rh1t59dsca","workflow":"wide","title":"Raise the count: 1 → 4","reason":""}');
INSERT INTO "events" VALUES(76,1.79909193443165826798e+09,'run.finished','{"run":"rh1t59dsca","workflow":"wide","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(77,1.79909193472338962559e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 5: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(78,1.79909193491305208203e+09,'proposal.pending','{"proposal":"pf67d478689b","run":"r97g7ts69g","workflow":"breed","title":"New champion for prompt.md: 0% to 40% (unproven)","reason":""}');
INSERT INTO "events" VALUES(79,1.79909193491493701929e+09,'run.finished','{"run":"r97g7ts69g","workflow":"breed","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(80,1.79909193499223637579e+09,'run.note','{"run":"rkc3vex4tj","workflow":"amend","text":"Pair 6: old 0.20, new 0.90"}');
INSERT INTO "events" VALUES(81,1.79909193502679610248e+09,'proposal.pending','{"proposal":"p0f94df795ba","run":"rkc3vex4tj","workflow":"amend","title":"Search the filings","reason":""}');
INSERT INTO "events" VALUES(82,1.79909193502857255933e+09,'run.finished','{"run":"rkc3vex4tj","workflow":"amend","stopped":"","text":""}');
INSERT INTO "events" VALUES(83,1.79909193525381851195e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(84,1.79909193551853942866e+09,'scores.corrected','{"workflow":"scan","subject":"re22t39sr0","scores":{"Coverage":0.3}}');
INSERT INTO "events" VALUES(85,1.79909193599665379525e+09,'engine.started','{"pid":18089}');
INSERT INTO "events" VALUES(86,1.79909193600363397601e+09,'request.queued','{"workflow":"wide","request":"i2t5428nsc","verb":"idea","target":null,"text":"Add a bolt"}');
INSERT INTO "events" VALUES(87,1.7990919360146324635e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(88,1.79909193659726190572e+09,'engine.started','{"pid":18200}');
INSERT INTO "events" VALUES(89,1.79909193663015699385e+09,'request.queued','{"workflow":"wide","request":"ib1f6e52vt","verb":"idea","target":null,"text":"Add a nut"}');
INSERT INTO "events" VALUES(90,1.79909193668908119201e+09,'engine.stopped','{}');
INSERT INTO "events" VALUES(91,1.79909193944146633152e+09,'engine.started','{"pid":18599}');
INSERT INTO "events" VALUES(92,1.79909193946341466907e+09,'run.queued','{"run":"rxjvtkabq7","workflow":"up","trigger":"operator"}');
INSERT INTO "events" VALUES(93,1.79909193964842629431e+09,'run.started','{"run":"rxjvtkabq7","workflow":"up"}');
INSERT INTO "events" VALUES(94,1.79909194039895081523e+09,'attempt.finished','{"run":"rxjvtkabq7","workflow":"up","iteration":0,"status":"baseline","commit":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","metric":10.0,"delta":null,"description":"baseline","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(95,1.79909194040237021446e+09,'run.note','{"run":"rxjvtkabq7","workflow":"up","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.32s plus the agent''s time, at a cost that is unknown (budget: $10.00 or 5,000,000 tokens)."}');
INSERT INTO "events" VALUES(96,1.79909194041938042636e+09,'attempt.started','{"run":"rxjvtkabq7","workflow":"up","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(97,1.79909194065334701543e+09,'attempt.finished','{"run":"rxjvtkabq7","workflow":"up","iteration":1,"status":"keep","commit":"9bd9b4080fe33ad5bb3fa461e73590ea437937ff","metric":11.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(98,1.79909194068477201462e+09,'attempt.started','{"run":"rxjvtkabq7","workflow":"up","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(99,1.79909194092009448997e+09,'attempt.finished','{"run":"rxjvtkabq7","workflow":"up","iteration":2,"status":"keep","commit":"d32faa87c5fd79281a2082185676371f972fd6b1","metric":12.0,"delta":1.0,"description":"Up","reason":"Better; the metric is deterministic.","metric_name":"","unit":""}');
INSERT INTO "events" VALUES(100,1.79909194094962334633e+09,'attempt.started','{"run":"rxjvtkabq7","workflow":"up","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":"","metric_name":"","unit":""}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "facts" VALUES('consent:430a806b70ac',X'7B22676976656E223A747275652C226772616E7473223A5B7B226F776E6572223A22776F726B666C6F77732E73636F7265222C226B6579223A226F6E222C2276616C7565223A226166746572207363616E222C2274657874223A2273746172747320627920697473656C66206166746572207363616E222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E6368617473222C226B6579223A2266726F6D222C2276616C7565223A22636C61756465222C2274657874223A22726561647320796F757220636C6175646520636861747320696E20746869732070726F6A6563742C20666F72206F7468657220776F726B666C6F777327206167656E7473222C2270616365223A307D2C7B226F776E6572223A22776F726B666C6F77732E6C697374656E222C226B6579223A226F6E222C2276616C7565223A226166746572206368617473222C2274657874223A2273746172747320627920697473656C66206166746572206368617473222C2270616365223A317D2C7B226F776E6572223A22776F726B666C6F77732E726574726F222C226B6579223A226F6E222C2276616C7565223A2265766572795F72756E73222C2274657874223A2273746172747320627920697473656C662061667465722065766572792034302072756E73222C2270616365223A302E3032357D5D2C226F776E657273223A5B22776F726B666C6F77732E6E6F7465222C22776F726B666C6F77732E6D616B65222C22776F726B666C6F77732E72656164222C22776F726B666C6F77732E626F7468222C22776F726B666C6F77732E73636F7574222C22776F726B666C6F77732E7472656E64222C22776F726B666C6F77732E7570222C22776F726B666C6F77732E77696465222C22776F726B666C6F77732E6272656564222C22776F726B666C6F77732E7363616E222C22776F726B666C6F77732E73636F7265222C22776F726B666C6F77732E616D656E64222C22776F726B666C6F77732E6368617473222C22776F726B666C6F77732E6C697374656E222C22776F726B666C6F77732E63686561706572222C22776F726B666C6F77732E74696479222C22776F726B666C6F77732E726574726F222C22776F726B666C6F77732E6661756C7473222C22776F726B666C6F77732E706F6C697368225D7D');
INSERT INTO "facts" VALUES('trusted-config',X'7B22776F726B666C6F7773223A7B226E6F7465223A7B226B696E64223A227461736B222C2272756E223A226563686F2032203E206E6F74653B206563686F20444F4E45222C22636865636B223A2267726570202D7120444F4E45227D2C226D616B65223A7B226B696E64223A227461736B222C2272756E223A226563686F206D616465203E2066696C65227D2C2272656164223A7B226B696E64223A227461736B222C2272756E223A226361742066696C65227D2C22626F7468223A7B226B696E64223A22636861696E222C227374657073223A5B226D616B65222C2272656164225D7D2C2273636F7574223A7B226B696E64223A227461736B222C226167656E74223A22736820616E737765722E7368222C2270726F6D7074223A224C6F6F6B227D2C227472656E64223A7B226B696E64223A226472696674222C226F66223A2273636F7574222C226167656E74223A227368206D656E642E7368227D2C227570223A7B226B696E64223A226F7074696D697A65222C22676F616C223A225261697365207468652076616C7565222C2273636F7065223A5B2276616C7565225D2C22697465726174696F6E73223A342C22766572696679223A226361742076616C7565222C226167656E74223A22736820636C696D622E7368227D2C2277696465223A7B226B696E64223A226F7074696D697A65222C22676F616C223A2252616973652074686520636F756E74222C2273636F7065223A5B2270617274732F2A225D2C22697465726174696F6E73223A332C22766572696679223A226361742070617274732F2A207C2067726570202D63782031222C226167656E74223A227368206164642E7368227D2C226272656564223A7B226B696E64223A226172656E61222C2270726F6D70745F66696C65223A2270726F6D70742E6D64222C226669787475726573223A2266697874757265732E6A736F6E6C222C22697465726174696F6E73223A322C226167656E74223A22736820616E737765722E7368222C226D757461746F72223A227368206D75746174652E7368227D2C227363616E223A7B226B696E64223A227461736B222C226167656E74223A227368207363616E2E7368222C2270726F6D7074223A225363616E222C2270726F6772616D223A227363616E2E6D64222C227374617465223A5B227365656E225D2C227265706C6179223A747275652C227265706C61795F7061697273223A387D2C2273636F7265223A7B226B696E64223A226576616C75617465222C226F66223A227363616E222C226167656E74223A227368206A756467652E7368227D2C22616D656E64223A7B226B696E64223A226472696674222C226F66223A227363616E222C226167656E74223A22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E27227D2C226368617473223A7B226B696E64223A226368617473222C2266726F6D223A5B22636C61756465225D7D2C226C697374656E223A7B226B696E64223A226576616C75617465222C226F66223A226368617473222C226167656E74223A227368206C697374656E2E7368227D2C2263686561706572223A7B226B696E64223A22636F7374222C226F66223A5B2273636F7574225D2C2263616E64696461746573223A5B226563686F204E6F225D2C226669787475726573223A2266697874757265732E6A736F6E6C222C226D61785F63616C6C73223A387D2C2274696479223A7B226B696E64223A227461736B222C226167656E74223A226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C66222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C22726574726F223A7B226B696E64223A22726576696577222C226167656E74223A226563686F204E6F7468696E6720746F206368616E6765222C22726F7574696E67223A2270726F6D7074732F726F7574696E672E6A736F6E227D2C226661756C7473223A7B226B696E64223A2262756773222C226167656E74223A226563686F2050726F6261626C792061206C65616B2E222C226C6F6773223A5B226170702E6C6F67225D7D2C22706F6C697368223A7B226B696E64223A22656E68616E6365222C2266696C6573223A5B22736B696C6C2E6D64225D2C226D61785F66696E64696E6773223A312C226167656E74223A226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E657373227D7D7D');
INSERT INTO "facts" VALUES('config',X'225B776F726B666C6F77732E6E6F74655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F2032203E206E6F74653B206563686F20444F4E455C225C6E636865636B203D205C2267726570202D7120444F4E455C225C6E5C6E5B776F726B666C6F77732E6D616B655D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F206D616465203E2066696C655C225C6E5C6E5B776F726B666C6F77732E726561645D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226361742066696C655C225C6E5C6E5B776F726B666C6F77732E626F74685D5C6E6B696E64203D205C22636861696E5C225C6E7374657073203D205B5C6E202020205C226D616B655C222C5C6E202020205C22726561645C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E73636F75745D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C22736820616E737765722E73685C225C6E70726F6D7074203D205C224C6F6F6B5C225C6E5C6E5B776F726B666C6F77732E7472656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C2273636F75745C225C6E6167656E74203D205C227368206D656E642E73685C225C6E5C6E5B776F726B666C6F77732E75705D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C225261697365207468652076616C75655C225C6E73636F7065203D205B5C6E202020205C2276616C75655C222C5C6E5D5C6E697465726174696F6E73203D20345C6E766572696679203D205C226361742076616C75655C225C6E6167656E74203D205C22736820636C696D622E73685C225C6E5C6E5B776F726B666C6F77732E776964655D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C2252616973652074686520636F756E745C225C6E73636F7065203D205B5C6E202020205C2270617274732F2A5C222C5C6E5D5C6E697465726174696F6E73203D20335C6E766572696679203D205C226361742070617274732F2A207C2067726570202D637820315C225C6E6167656E74203D205C227368206164642E73685C225C6E5C6E5B776F726B666C6F77732E62726565645D5C6E6B696E64203D205C226172656E615C225C6E70726F6D70745F66696C65203D205C2270726F6D70742E6D645C225C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E697465726174696F6E73203D20325C6E6167656E74203D205C22736820616E737765722E73685C225C6E6D757461746F72203D205C227368206D75746174652E73685C225C6E5C6E5B776F726B666C6F77732E7363616E5D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C227368207363616E2E73685C225C6E70726F6D7074203D205C225363616E5C225C6E70726F6772616D203D205C227363616E2E6D645C225C6E7374617465203D205B5C6E202020205C227365656E5C222C5C6E5D5C6E7265706C6179203D20747275655C6E7265706C61795F7061697273203D20385C6E5C6E5B776F726B666C6F77732E73636F72655D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C227368206A756467652E73685C225C6E5C6E5B776F726B666C6F77732E616D656E645D5C6E6B696E64203D205C2264726966745C225C6E6F66203D205C227363616E5C225C6E6167656E74203D205C22736564202D692027732F746865206E6577732066697273742F7468652066696C696E67732066697273742F27207363616E2E6D643B206563686F2027536561726368207468652066696C696E6773273B206563686F202754686579206172652066756C6C65722E275C225C6E5C6E5B776F726B666C6F77732E63686174735D5C6E6B696E64203D205C2263686174735C225C6E66726F6D203D205B5C6E202020205C22636C617564655C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E6C697374656E5D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C2263686174735C225C6E6167656E74203D205C227368206C697374656E2E73685C225C6E5C6E5B776F726B666C6F77732E636865617065725D5C6E6B696E64203D205C22636F73745C225C6E6F66203D205B5C6E202020205C2273636F75745C222C5C6E5D5C6E63616E64696461746573203D205B5C6E202020205C226563686F204E6F5C222C5C6E5D5C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E6D61785F63616C6C73203D20385C6E5C6E5B776F726B666C6F77732E746964795D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C226563686F2074696479203E207368656C663B206563686F205469647920746865207368656C665C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E726574726F5D5C6E6B696E64203D205C227265766965775C225C6E6167656E74203D205C226563686F204E6F7468696E6720746F206368616E67655C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E5C6E5B776F726B666C6F77732E6661756C74735D5C6E6B696E64203D205C22627567735C225C6E6167656E74203D205C226563686F2050726F6261626C792061206C65616B2E5C225C6E6C6F6773203D205B5C6E202020205C226170702E6C6F675C222C5C6E5D5C6E5C6E5B776F726B666C6F77732E706F6C6973685D5C6E6B696E64203D205C22656E68616E63655C225C6E66696C6573203D205B5C6E202020205C22736B696C6C2E6D645C222C5C6E5D5C6E6D61785F66696E64696E6773203D20315C6E6167656E74203D205C226563686F204265206B696E642E203E3E20736B696C6C2E6D643B206563686F20646F63733A2041736B20666F72206B696E646E6573735C225C6E22');
INSERT INTO "facts" VALUES('answered:c05e14bfb424a650',X'74727565');
INSERT INTO "facts" VALUES('expired',X'313739393039313933322E35313331303332');
INSERT INTO "facts" VALUES('answered:eb838441c452fdaf',X'74727565');
INSERT INTO "facts" VALUES('state:scan',X'227265323274333973723022');
INSERT INTO "facts" VALUES('answered:006ffaf888d34693',X'74727565');
INSERT INTO "facts" VALUES('chat-worktrees:chats',X'5B222F7372762F73686F702F70726F6A656374225D');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-calm',X'7B2273697A65223A3332372C226368616E676564223A313739393038383333322E323535393730322C2270726F6D707473223A5B2262356432633733633066353764306262225D7D');
INSERT INTO "facts" VALUES('sealed:breed',X'7B2233616261373238376235663365613161223A66616C73652C2234313138383238613361373232313864223A747275652C2234623665363638316439626464646431223A66616C73652C2235356339623061663335643335393837223A747275652C2236306433386437306633626531663065223A66616C73652C2238323539363130626433336166663965223A66616C73652C2238336539303938383635326537613737223A747275652C2238636238366261653262353136653361223A66616C73652C2238663536383330353837643132336132223A747275652C2261306631646232393037626161623730223A66616C73652C2261333537386632653839656463303231223A66616C73652C2261356139663538346662616238396638223A747275652C2261613536636635383866663839303435223A66616C73652C2262623664356636303730376139313162223A747275652C2262653535383438376262343438363966223A66616C73652C2263663338633262346466623235653265223A66616C73652C2264353964393938666331316664343736223A747275652C2264373731363133356361653635626337223A66616C73652C2265386335386532363964323737616364223A747275652C2266303664346466373133326664313564223A66616C73652C2266346333363161383062353565343463223A66616C73652C2266353837313738623563353238316633223A747275652C2266383832633963323162333236326161223A66616C73652C2266666466363232343138396262643538223A747275657D');
INSERT INTO "facts" VALUES('chat-log:chats:claude/claude-cross',X'7B2273697A65223A3637312C226368616E676564223A313739393038383333322E323536303536382C2270726F6D707473223A5B2266653137393261633265303166653538222C2263383037393036336237386362306331225D7D');
INSERT INTO "facts" VALUES('incumbent:breed',X'22416E737765722E5C6E22');
INSERT INTO "facts" VALUES('answered:d6260774d7435318',X'74727565');
INSERT INTO "facts" VALUES('answered:844db79bf1bffd39',X'74727565');
INSERT INTO "facts" VALUES('answered:a39d7c616399bb63',X'74727565');
INSERT INTO "facts" VALUES('answered:f4347b613ccc13ad',X'74727565');
INSERT INTO "facts" VALUES('answered:8745209ac95d751d',X'74727565');
INSERT INTO "facts" VALUES('answered:358b6521d98785b9',X'74727565');
INSERT INTO "facts" VALUES('experiments.md',X'223466353363646131386332626161306322');
INSERT INTO "facts" VALUES('units:wide:c6ac4c01def55222',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('answered:660f5cce9414587c',X'74727565');
INSERT INTO "facts" VALUES('calibration:wide',X'7B226B6579223A2262343730353434643231646137353764222C226E6F697365223A7B2276616C756573223A5B312E302C312E302C312E302C312E302C312E305D7D7D');
INSERT INTO "facts" VALUES('direction:wide',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:5c92192c87f501f8',X'74727565');
INSERT INTO "facts" VALUES('answered:374678152ebffa2e',X'74727565');
INSERT INTO "facts" VALUES('sealed-tests:breed',X'5B22763166656263356637373A76393661616236386465225D');
INSERT INTO "facts" VALUES('drift:amend',X'313739393039313933322E363232');
INSERT INTO "facts" VALUES('proposal-files',X'7B2270726F706F73616C732F323032372D30312D30342D746964792D7468652D7368656C662E6D64223A22313739393039313933323537323030343230333A333637222C2270726F706F73616C732F323032372D30312D30342D72616973652D7468652D636F756E742D312D342E6D64223A22313739393039313933343431383132353335323A31313331222C2270726F706F73616C732F323032372D30312D30342D7365617263682D7468652D66696C696E67732E6D64223A22313739393039313933353032373733313537363A31363035222C2270726F706F73616C732F323032372D30312D30342D646F6E652E6D64223A22313739393039313933333231313036383137303A333731222C2270726F706F73616C732F323032372D30312D30342D646F63732D61736B2D666F722D6B696E646E6573732E6D64223A22313739393039313933333337343835313035363A343631222C2270726F706F73616C732F323032372D30312D30342D65646974732D62792D6D616B652E6D64223A22313739393039313933333037373832313337303A333134222C2270726F706F73616C732F323032372D30312D30342D6E65772D6368616D70696F6E2D666F722D70726F6D70742D6D642D302D746F2D34302E6D64223A22313739393039313933343931333632323730303A383631227D');
INSERT INTO "facts" VALUES('notified',X'3831');
INSERT INTO "facts" VALUES('tested:retro',X'5B312C313739393039313933322C33342C325D');
INSERT INTO "facts" VALUES('shared:r2vp950j6y',X'74727565');
INSERT INTO "facts" VALUES('shared:p42dafd50a61',X'74727565');
INSERT INTO "facts" VALUES('shared:pf7dbecb4163',X'74727565');
INSERT INTO "facts" VALUES('shared:pd9cb3b0dd42',X'74727565');
INSERT INTO "facts" VALUES('shared:p70b99096fc1',X'74727565');
INSERT INTO "facts" VALUES('shared:pf67d478689b',X'74727565');
INSERT INTO "facts" VALUES('shared:p0f94df795ba',X'74727565');
INSERT INTO "facts" VALUES('units:up:2bea19afad4d6026',X'7B2276616C7565223A22227D');
INSERT INTO "facts" VALUES('calibration:up',X'7B226B6579223A2239663736623161653434656538333830222C226E6F697365223A7B2276616C756573223A5B31302E302C31302E302C31302E302C31302E302C31302E305D7D7D');
INSERT INTO "facts" VALUES('ledger',X'22757022');
INSERT INTO "facts" VALUES('direction:up',X'2268696768657222');
INSERT INTO "facts" VALUES('answered:e881d0d01e4defdc',X'74727565');
INSERT INTO "facts" VALUES('unoffered:up',X'7B2272756E5F6964223A2272786A76746B61627137222C227374617465223A7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2263356638636337653732646162633333323964636534336435336165326536663433353963656536222C227374617274223A2263356638636337653732646162633333323964636534336435336165326536663433353963656536222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2264333266616138376335666437393238316132303832313835363736333731663937326664366231222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E30313236383836373238303031343039322C2267756172645F7365636F6E6473223A322E303133303030393934333338363534652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D7D');
CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
, finished REAL);
INSERT INTO "judgings" VALUES('score:re22t39sr0','score',1,0,1.79909193264310383799e+09);
INSERT INTO "judgings" VALUES('listen:rcbbb11d1176','listen',1,0,1799005533.255);
INSERT INTO "judgings" VALUES('listen:rf962f09867c','listen',1,0,1799005535.255);
CREATE TABLE measurements (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, "commit" TEXT NOT NULL,
    command TEXT NOT NULL, terms TEXT NOT NULL, seed INTEGER, host TEXT NOT NULL, time REAL NOT NULL,
    seconds REAL NOT NULL, passed INTEGER NOT NULL, metrics TEXT NOT NULL, cases TEXT NOT NULL, output TEXT NOT NULL
);
INSERT INTO "measurements" VALUES('m0rj73qv8t','note','rfftedmtgx','58cc40e12ae9f1c4b975a134501c5d638addb675','grep -q DONE','81bb81d82b790590',NULL,'vm',1.79909193316490411762e+09,6.81535200001235352829e-02,1,'{}','{}','');
INSERT INTO "measurements" VALUES('m6cf3q9c9y','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',869019089,'vm',1.79909193326837801938e+09,2.20418410008278442546e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m9fmkhgdee','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',237963322,'vm',1.79909193336240935323e+09,1.26787899989722063764e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mwf9ynvr4x','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',1763970307,'vm',1.79909193342173886294e+09,9.75699300033738836646e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('me1myk1c4s','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',1857008174,'vm',1.79909193347998738288e+09,9.25804899998183827847e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mcf80xfty3','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',1295673962,'vm',1.79909193350707197192e+09,3.22241600042616482824e-03,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('mjz4pxtdxs','wide','rh1t59dsca','6475adb0a4c39b56fb1e16cf10629f8d379fbe73','cat parts/* | grep -cx 1','d573eb02ae991a95',698229935,'vm',1.79909193357731914519e+09,1.26965970011951867491e-02,0,'{}','{}','0');
INSERT INTO "measurements" VALUES('m12fgj7f6h','wide','rh1t59dsca','b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0','cat parts/* | grep -cx 1','d573eb02ae991a95',1349688032,'vm',1.79909193374201226232e+09,0.00704917400071281,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m8ptqfgemr','wide','rh1t59dsca','b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0','cat parts/* | grep -cx 1','d573eb02ae991a95',1856635707,'vm',1.79909193377249884606e+09,5.43732900041504763066e-03,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('mf948abthg','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',2095516816,'vm',1.79909193380910730365e+09,1.82470649997412692755e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m9nsvbb40d','wide','rh1t59dsca','b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0','cat parts/* | grep -cx 1','d573eb02ae991a95',516230008,'vm',1.7990919338301429749e+09,0.00719910699990578,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m5g8x0sg7y','wide','rh1t59dsca','7db2d95098c527054c92dc8e368f9f8604ad12fc','cat parts/* | grep -cx 1','d573eb02ae991a95',784360816,'vm',1.79909193397170519834e+09,1.3176692998968064785e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m5wc5pddwc','wide','rh1t59dsca','7db2d95098c527054c92dc8e368f9f8604ad12fc','cat parts/* | grep -cx 1','d573eb02ae991a95',2021058913,'vm',1.79909193399030518534e+09,1.08465680004883324727e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m72r9bsdn1','wide','rh1t59dsca','b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0','cat parts/* | grep -cx 1','d573eb02ae991a95',1816435995,'vm',1.79909193400563836105e+09,7.53271500070695765316e-03,1,'{"value":{"value":2.0,"unit":""}}','{}','2');
INSERT INTO "measurements" VALUES('m5t7zw6s28','wide','rh1t59dsca','7db2d95098c527054c92dc8e368f9f8604ad12fc','cat parts/* | grep -cx 1','d573eb02ae991a95',1697656204,'vm',1.79909193402690958975e+09,4.64843299960193689912e-03,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('m809sp5230','wide','rh1t59dsca','d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44','cat parts/* | grep -cx 1','d573eb02ae991a95',1638011645,'vm',1.79909193410955667497e+09,8.66815899826178792864e-03,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('m2k3y7dw99','wide','rh1t59dsca','d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44','cat parts/* | grep -cx 1','d573eb02ae991a95',1428673619,'vm',1.79909193413279461853e+09,1.24942849997751181945e-02,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mh8y7j3hmv','wide','rh1t59dsca','7db2d95098c527054c92dc8e368f9f8604ad12fc','cat parts/* | grep -cx 1','d573eb02ae991a95',1784298043,'vm',1.79909193416091704375e+09,1.01683060001960257068e-02,1,'{"value":{"value":3.0,"unit":""}}','{}','3');
INSERT INTO "measurements" VALUES('mpce82ce6w','wide','rh1t59dsca','d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44','cat parts/* | grep -cx 1','d573eb02ae991a95',539717436,'vm',1.7990919341936058998e+09,4.79709499995806254446e-03,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('mfmj4bjn2e','wide','rh1t59dsca','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat parts/* | grep -cx 1','d573eb02ae991a95',553825705,'vm',1.79909193433461046221e+09,1.80570219999935943633e-02,1,'{"value":{"value":1.0,"unit":""}}','{}','1');
INSERT INTO "measurements" VALUES('m7y70ber8n','wide','rh1t59dsca','d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44','cat parts/* | grep -cx 1','d573eb02ae991a95',553825705,'vm',1.79909193433482337003e+09,1.09634110012848395854e-02,1,'{"value":{"value":4.0,"unit":""}}','{}','4');
INSERT INTO "measurements" VALUES('msqjnnm8ba','breed','r97g7ts69g','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','sh answer.sh on the sealed fixtures','8feb48fcdebb84d3',NULL,'vm',1799091934.88395,0.0,1,'{"score":{"value":0.0,"unit":""}}','{"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":0.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":0.0,"bca03267ce686d4e":0.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('mg5ekfbmmh','breed','r97g7ts69g','9780a1354a768d019b86a3afdaa5107d2176d835','sh answer.sh on the sealed fixtures','8feb48fcdebb84d3',NULL,'vm',1.79909193488403511048e+09,0.0,1,'{"score":{"value":0.4,"unit":""}}','{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":1.0,"bca03267ce686d4e":1.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}','');
INSERT INTO "measurements" VALUES('masjyxkhqc','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',164680234,'vm',1.79909194017279171944e+09,1.11405160005233483389e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mmjcke8an8','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',848428184,'vm',1.79909194020952820777e+09,1.33451340007013641297e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mye2rwmw1j','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',1012853192,'vm',1.79909194023596382145e+09,1.58742559997335774824e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mtdjskve55','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',2112015310,'vm',1.79909194025563263889e+09,1.95848099974682554602e-03,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mabtw62avs','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',710555599,'vm',1.79909194029882669443e+09,2.11249769999994896352e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mmbngm9nh4','up','rxjvtkabq7','82e979add9b3567fce73d86413ea7c8cf0b95255','cat value','de9cefac025d3f38',713458757,'vm',1.79909194038545942311e+09,2.39620400134299416095e-03,0,'{}','{}','jumar checks that verify responds to this file ) ] }');
INSERT INTO "measurements" VALUES('mrjypqw8ba','up','rxjvtkabq7','9bd9b4080fe33ad5bb3fa461e73590ea437937ff','cat value','de9cefac025d3f38',228720709,'vm',1.79909194058197689052e+09,1.59159290014940779656e-02,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m02z8enmc0','up','rxjvtkabq7','9bd9b4080fe33ad5bb3fa461e73590ea437937ff','cat value','de9cefac025d3f38',403785922,'vm',1.79909194059811568255e+09,6.45462700049392879009e-03,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m3c0fvgxwq','up','rxjvtkabq7','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6','cat value','de9cefac025d3f38',283942235,'vm',1.79909194062223458292e+09,1.15924199999426491558e-02,1,'{"value":{"value":10.0,"unit":""}}','{}','10');
INSERT INTO "measurements" VALUES('mgpknt9133','up','rxjvtkabq7','9bd9b4080fe33ad5bb3fa461e73590ea437937ff','cat value','de9cefac025d3f38',1955745988,'vm',1.79909194065250754358e+09,1.06953320009779417887e-02,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('mapaq8ct93','up','rxjvtkabq7','d32faa87c5fd79281a2082185676371f972fd6b1','cat value','de9cefac025d3f38',283101750,'vm',1.79909194084144258502e+09,8.58034799966844730079e-03,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('mqgtaa72q1','up','rxjvtkabq7','d32faa87c5fd79281a2082185676371f972fd6b1','cat value','de9cefac025d3f38',1503119150,'vm',1.79909194086936140063e+09,1.08399879991338821128e-02,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
INSERT INTO "measurements" VALUES('mdym465j9r','up','rxjvtkabq7','9bd9b4080fe33ad5bb3fa461e73590ea437937ff','cat value','de9cefac025d3f38',1602577514,'vm',1.79909194090128874777e+09,1.69349480001983465626e-02,1,'{"value":{"value":11.0,"unit":""}}','{}','11');
INSERT INTO "measurements" VALUES('m05d1a27qc','up','rxjvtkabq7','d32faa87c5fd79281a2082185676371f972fd6b1','cat value','de9cefac025d3f38',438695959,'vm',1.79909194091948437688e+09,3.41912899966700933873e-03,1,'{"value":{"value":12.0,"unit":""}}','{}','12');
CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
INSERT INTO "merges" VALUES('tq2j3kwpk8','merged',1.79909193295726013185e+09,1.79909193257073187835e+09,'473e4c276e80e6dc0c4070ccea6b14bc5451e580','c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6',NULL,0);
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
INSERT INTO "opinions" VALUES('ccfebc7900699bec','scan','re22t39sr0',1799091932.622,'finished','{"Coverage":0.3}',0.3,'Acme is there.','[]','','{"Coverage":"0f43b9f6"}','','','','operator',1799091935.518,'[]','{}','1799091932.6431038','{}','{}','{}');
INSERT INTO "opinions" VALUES('e3e901d72da787a0','scan','re22t39sr0',1799091932.622,'finished','{"Coverage":0.2,"Depth":1.0}',0.2,'','[]','score','{"Coverage":"0f43b9f6","Depth":"afe97e6a"}','4aa889f97fcb1d4b','','4dffd3646c48289d','judge:score',1799091932.704,'[]','{}','1799091932.6431038','{}','{}','{}');
CREATE TABLE probes (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, task TEXT NOT NULL, own TEXT NOT NULL, candidate TEXT NOT NULL,
    setup TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, duel TEXT NOT NULL,
    verdict TEXT NOT NULL, proposal TEXT
);
INSERT INTO "probes" VALUES('0f7b3a10b5bcbdd8','cheaper','scout','sh answer.sh','echo No','31f699def7f6cef3',1.79909193276218771929e+09,1.79909193276218771929e+09,'{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.0,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.0,"low":-0.6880865097045898,"high":0.6880865097045898,"n":4,"needed":96,"value":null},"gains":{"25b8bfbc29990828":0.0,"2d4e1fcc6d5cc755":0.0,"2fffb360ce16cc18":0.0,"3042c6fee8e49445":0.0}}','unproven',NULL);
CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
, reverts TEXT NOT NULL DEFAULT '', came_ticked INTEGER NOT NULL DEFAULT 0, publication TEXT);
INSERT INTO "proposals" VALUES('p01e4869230d','tidy','rfba959rv1','edits:e3b0c44298fc1c14:rfba959rv1','applied','Tidy the shelf','- Run rfba959rv1 made this: 1 file, +1 -0.','Tidy the shelf
','','[]','{"type":"patch","base":"473e4c276e80e6dc0c4070ccea6b14bc5451e580","tip":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","title":"Tidy the shelf","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909193247925019258e+09,1.79909193257073187835e+09,'',NULL,'{"branch":"refs/heads/main","before":"473e4c276e80e6dc0c4070ccea6b14bc5451e580","after":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6"}',NULL,'',NULL,'proposals/2027-01-04-tidy-the-shelf.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p42dafd50a61','make','rz7479yet4','edits:e3b0c44298fc1c14:rz7479yet4','pending','Edits by make','- Run rz7479yet4 made this: 1 file, +1 -0.','','','[]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"ae40cf089291b9ad5224aec8c7ab5e2f83354cc6","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"ae40cf089291b9ad5224aec8c7ab5e2f83354cc6","title":"Edit by make","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909193296567606929e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-edits-by-make.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p5deee614533','faults','rpyfm6zg5q','the disk is full @ ','shadow','the disk is full','Seen 1 time.','','','[]','{"type":"issue","repo":"","title":"the disk is full","body":"Seen 1 time.\n\n```\n1 in app.log\n```\n\n## One of them\n\n```\nERROR the disk is full\n```\n\n## Analysis, by a model\n\nProbably a leak.\n\n<!-- jumar:8b3bd1eec0350bbb -->\n","marker":"<!-- jumar:8b3bd1eec0350bbb -->","labels":[]}',NULL,1.79909193309098792076e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pf7dbecb4163','note','rfftedmtgx','edits:e3b0c44298fc1c14:rfftedmtgx','pending','DONE','- Run rfftedmtgx made this, after 1 round: 1 file, +1 -0.
- The check `grep -q DONE` passes.','DONE
','','[]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"58cc40e12ae9f1c4b975a134501c5d638addb675","branch":"refs/heads/main","check":"grep -q DONE","check_input":"DONE\n","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"58cc40e12ae9f1c4b975a134501c5d638addb675","title":"DONE","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1799091933.16582,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-done.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pd9cb3b0dd42','polish','rxw60bmz1b','7a19c3ff1c5f8af1 d126e41059d0f6db','pending','docs: Ask for kindness','- Tests: not run, as no command is set.
- Lint: not run, as no command is set.
- Size: 1 file, +1 -0, from 10 to 19 characters.','docs: Ask for kindness','','[]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"c885f75b906c442d7e6149b3f903a4583bf9393e","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["skill.md"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"c885f75b906c442d7e6149b3f903a4583bf9393e","title":"docs: Ask for kindness","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}',NULL,1.79909193326482176782e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-docs-ask-for-kindness.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p70b99096fc1','wide','rh1t59dsca','keeps','pending','Raise the count: 1 → 4','- Measured afresh: 1 → 4 (+300.0%).
- Metric: `cat parts/* | grep -cx 1`, higher is better.
- There is no guard.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run rh1t59dsca kept 3 of 3 attempts: 3 files, +3 -0.

- Attempt 1: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 7 without.
- Attempt 2: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.
- Attempt 3: Add a part (+1, proven). Better; the metric is deterministic. Verify had 4 runs with it and 4 without.','','','[]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0","title":"Add a part","attempt":"rh1t59dsca:1","proof":"proven","is_simplification":false,"evidence":{"Metric":"1 → 2","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 7 without."},"measured_on":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","gain":1.0,"compared":["c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0"],"values":[[1.0,1.0,1.0,1.0,1.0,1.0,1.0],[2.0,2.0,2.0,2.0]]},{"commit":"7db2d95098c527054c92dc8e368f9f8604ad12fc","title":"Add a part","attempt":"rh1t59dsca:2","proof":"proven","is_simplification":false,"evidence":{"Metric":"2 → 3","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","gain":1.0,"compared":["b7bab4fd1a12eafdb6b2b81e98c307a072ce36d0","7db2d95098c527054c92dc8e368f9f8604ad12fc"],"values":[[2.0,2.0,2.0,2.0],[3.0,3.0,3.0,3.0]]},{"commit":"d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44","title":"Add a part","attempt":"rh1t59dsca:3","proof":"proven","is_simplification":false,"evidence":{"Metric":"3 → 4","Verify":"cat parts/* | grep -cx 1 (higher is better)","Evidence":"Better; the metric is deterministic. Verify had 4 runs with it and 4 without."},"measured_on":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","gain":1.0,"compared":["7db2d95098c527054c92dc8e368f9f8604ad12fc","d4878a9a9e6e71fe3a0e86a39111b0fdc730ba44"],"values":[[3.0,3.0,3.0,3.0],[4.0,4.0,4.0,4.0]]}],"total":"1 → 4 (+300.0%)","terms":{"verify":"8cdf6b3a24247f78","metric":"","direction":"6b86b273ff34fce1","same":"","limits":"","holdout":"","setup":"","build":""},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"metric","data":{"metric":{"command":"cat parts/* | grep -cx 1","name":"","sign":1,"hidden":false,"shape":{"key":"value","slots":{"value":{"form":"a number alone","unit":"","times":1,"on_stderr":false,"place":""}},"cases":[],"line":"1","is_time":false,"complaints":[]},"health":{"exits":{},"has_stderr":false,"has_trace":false},"alone":true},"changes":["b399bea411e963d9","8aa6d269eb28df9e","75eaa051b76e415d"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 1 → 4 (+300.0%)."}}',1.79909193436776113509e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-raise-the-count-1-4.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('pf67d478689b','breed','r97g7ts69g','champion','pending','New champion for prompt.md: 0% to 40% (unproven)','Sealed test: 40.0% against 0.0% on 10 fixtures (+40.0 points; 90% interval -18.5 to +81.0). The gain is unproven: that would take about 18 sealed fixtures, so add more fixtures. This is test 1 of the 20 that one sealed set allows.

On the open fixtures, which it was bred on, it scores 57.1% against 0.0%. A call takes about 10 tokens against 3.','Variant v96aab68de came of 2 steps:

- Add a rule
- Add a rule','','["The gain is unproven: that would take about 18 sealed fixtures, so add more fixtures."]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"9780a1354a768d019b86a3afdaa5107d2176d835","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"","by_key":false,"audited":false},"commits":[{"commit":"9780a1354a768d019b86a3afdaa5107d2176d835","title":"Promote variant v96aab68de in prompt.md","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[]}','{"kind":"fixtures","data":{"tasks":[],"old":{"agent":"sh answer.sh","system":"Answer.\n","template":"","task":"","files":[["prompt.md","Answer.\n"]]},"new":{"agent":"sh answer.sh","system":"Answer.\nMind clocks.\nMind drums.\n","template":"","task":"","files":[["prompt.md","Answer.\nMind clocks.\nMind drums.\n"]]},"margin":0},"known":null}',1.79909193488428878785e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-new-champion-for-prompt-md-0-to-40.md',1,'',0,NULL);
INSERT INTO "proposals" VALUES('p0f94df795ba','amend','rkc3vex4tj','amend:scan.md','pending','Search the filings','- Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run. Worst runs: re22t39sr0.

Mean score (and runs) in each 7d, the latest last:

- Coverage: 0.20 (1)
- Depth: 1.00 (1)','Search the filings
They are fuller.','','[]','{"type":"patch","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"0895e312a183014559f3be0b7b70ac04aafa0bde","branch":"refs/heads/main","check":"","check_input":"","rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"scan.md","by_key":false,"audited":true},"commits":[{"commit":"0895e312a183014559f3be0b7b70ac04aafa0bde","title":"Search the filings","attempt":null,"proof":null,"is_simplification":false,"evidence":{},"measured_on":"","gain":null,"compared":null,"values":[[],[]]}],"total":"","terms":{},"owed":"","fallback":"","is_worse":false,"spared":[],"replays":[{"task":"scan","base":"c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6","tip":"0895e312a183014559f3be0b7b70ac04aafa0bde","alpha":0.025,"quality":{"verdict":"better","gain":0.6999999999999998,"low":0.28666648864746086,"high":1,"n":6,"needed":null,"value":0.9},"is_cheaper":false,"cost":{"before":0.01,"after":0.01,"ratio":1.0,"low":0.4557550565947102,"high":2.194161064216718},"time":{"before":0.08988226100033596,"after":0.07350611366625041,"ratio":0.881997974363763,"low":0.11490421685450296,"high":6.11929200220228},"criteria":{"Coverage":[0.20000000000000004,0.9],"Depth":[0.20000000000000004,0.9]},"failures":[0,0],"left_out":0,"inputs":1,"spent":null,"ending":"decided","error":"","examples":[{"run_id":"re22t39sr0","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":true},{"run_id":"re22t39sr0","input":"","old":"MARK 0.2","new":"MARK 0.9","before":0.2,"after":0.9,"notes":"","new_first":false}]}]}','{"kind":"scores","data":{"program":"scan.md","workflows":["scan"],"criteria":["Coverage"],"period":604800.0,"window":2592000.0},"known":null}',1.79909193499601125715e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-search-the-filings.md',1,'',0,NULL);
CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "records" VALUES('tq2j3kwpk8',1.79909193249188447002e+09,'{"ticket":"tq2j3kwpk8","outcome":"success","pr":"p01e4869230d","errors":[],"integrity":[],"friction":[],"deviations":[],"cost_usd":null,"read":["program.md"]}');
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
, flag_kinds TEXT NOT NULL DEFAULT '{}');
INSERT INTO "runs" VALUES('rfba959rv1','tidy','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909193235422778132e+09,1799091932.35843,1.79909193249217128759e+09,'','','','[]',0.0,1,178,'p01e4869230d',NULL,'{"ticket":"tq2j3kwpk8","track":"research","version":"prompts/r1.md"}','{}');
INSERT INTO "runs" VALUES('re22t39sr0','scan','task','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909193262097382541e+09,1.79909193262214779857e+09,1.79909193264310383799e+09,'','','','[]',0.01,0,0,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('r7000azpej','score','evaluate','finished','after','{"workflow":"scan","run_id":"re22t39sr0","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909193264338374135e+09,1.79909193264412927632e+09,1.79909193270536613465e+09,'','','','[]',0.0,1,373,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('r0e10w07z4','chats','chats','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1799091932.70834,1.7990919327154867649e+09,1.7990919328341128826e+09,'','','','[]',0.0,0,0,NULL,NULL,'{"new":2,"resumed":0,"going_on":0}','{}');
INSERT INTO "runs" VALUES('rfftedmtgx','note','task','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270852136616e+09,1.79909193271588253981e+09,1.79909193325290107726e+09,'','','','[]',0.0,0,0,'pf7dbecb4163',NULL,'{}','{}');
INSERT INTO "runs" VALUES('rh1t59dsca','wide','optimize','finished','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.79909193270871376989e+09,1.79909193271860575673e+09,1.79909193443160080909e+09,'','','iterations','[]',0.0,3,2049,'p70b99096fc1',NULL,'{"direction":"higher","terms":"(''cat parts/* | grep -cx 1'', '''', 1, 0, ''auto'')","baseline":1.0,"best":4.0,"attempts":3,"kept":3,"branch":"jumar/wide"}','{}');
INSERT INTO "runs" VALUES('r97g7ts69g','breed','arena','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270887827866e+09,1.79909193272498130799e+09,1.79909193491484284401e+09,'','','iterations','[]',0.0,79,1726,'pf67d478689b',NULL,'{"variants":2,"calls":77}','{}');
INSERT INTO "runs" VALUES('rkc3vex4tj','amend','drift','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270899891853e+09,1.79909193272549867634e+09,1.79909193502850246436e+09,'','','','[]',1.19999999999999981681e-01,7,1971,'p0f94df795ba',NULL,'{"findings":[{"criterion":"Coverage","kind":"weakest","text":"Nothing fell, but Coverage is the weakest criterion: it averages 0.20 over the last 1 run.","runs":["re22t39sr0"]}]}','{}');
INSERT INTO "runs" VALUES('rgvr1e3wpb','cheaper','cost','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270914435384e+09,1.79909193272577309606e+09,1.79909193350250744825e+09,'','','','[]',0.0,8,952,NULL,NULL,'{}','{}');
INSERT INTO "runs" VALUES('r660qzejjc','retro','review','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270925617212e+09,1.79909193272604513167e+09,1.79909193325383901592e+09,'','','','[]',0.0,1,432,NULL,NULL,'{"proposals":[],"routing_only":false}','{}');
INSERT INTO "runs" VALUES('rpyfm6zg5q','faults','bugs','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270940160743e+09,1.79909193272630453107e+09,1.79909193309156870835e+09,'','','','[]',0.0,1,68,NULL,NULL,'{"findings":1,"failures":1,"bugs":1}','{}');
INSERT INTO "runs" VALUES('rxw60bmz1b','polish','enhance','finished','operator','{}','{}','{"config":["02e34ded04260499"]}',1.79909193270951628688e+09,1.79909193273320484156e+09,1.79909193339383935926e+09,'','','','[]',0.0,1,275,'pd9cb3b0dd42',NULL,'{"findings":1}','{}');
INSERT INTO "runs" VALUES('r2vp950j6y','both','chain','waiting','operator','{}','{}','{}',1.79909193271472072597e+09,1.79909193273355937003e+09,NULL,'for the decision on p42dafd50a61','','','[]',0.0,0,0,'p42dafd50a61',NULL,'{}','{}');
INSERT INTO "runs" VALUES('rz7479yet4','make','task','finished','chain','{}','{}','{"config":["02e34ded04260499"]}',1.79909193273383498194e+09,1.79909193273419928549e+09,1.79909193307985186584e+09,'','','','[]',0.0,0,0,'p42dafd50a61','r2vp950j6y','{}','{}');
INSERT INTO "runs" VALUES('rcbbb11d1176','chats','chat','finished','chat','{}','{}','{"program":[]}',1799005532.255,1799005532.255,1799005533.255,'Claude Code: Add a test.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Add a test.","prompts":1,"corrections":0,"steps":2}','{}');
INSERT INTO "runs" VALUES('rf962f09867c','chats','chat','finished','chat','{}','{}','{"program":[]}',1799005532.255,1799005532.255,1799005535.255,'Claude Code: Run the tests.','','','[]',0.0,0,0,NULL,NULL,'{"title":"Claude Code, 2027-01-03: Run the tests.","prompts":2,"corrections":0,"steps":4}','{}');
INSERT INTO "runs" VALUES('re57yg5gfv','listen','evaluate','finished','after','{"workflow":"chats","run_id":"r0e10w07z4","status":"finished"}','{}','{"config":["02e34ded04260499"]}',1.79909193283443045617e+09,1.79909193283639979362e+09,1799091933.17313,'','','','[]',0.0,2,1105,NULL,NULL,'{"scored":2,"left_out":0,"unscored":0}','{}');
INSERT INTO "runs" VALUES('rxjvtkabq7','up','optimize','running','operator','{}','{}','{"config":["02e34ded04260499"],"program":["4dffd3646c48289d"]}',1.7990919394632670879e+09,1.79909193964837527276e+09,NULL,'','','','[]',0.0,2,1333,NULL,NULL,'{"direction":"higher","terms":"(''cat value'', '''', 1, 0, ''auto'')"}','{}');
CREATE TABLE search_requests (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, verb TEXT NOT NULL, text TEXT NOT NULL, target TEXT,
    created REAL NOT NULL, status TEXT NOT NULL, attempt TEXT, outcome TEXT NOT NULL
);
INSERT INTO "search_requests" VALUES('i2t5428nsc','wide','idea','Add a bolt',NULL,1.79909193600363063805e+09,'waiting',NULL,'');
INSERT INTO "search_requests" VALUES('ib1f6e52vt','wide','idea','Add a nut',NULL,1.79909193663015222553e+09,'waiting',NULL,'');
CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));
INSERT INTO "steps" VALUES('rfba959rv1','input',X'2222');
INSERT INTO "steps" VALUES('rfba959rv1','output',X'225469647920746865207368656C665C6E22');
INSERT INTO "steps" VALUES('re22t39sr0','input',X'2222');
INSERT INTO "steps" VALUES('re22t39sr0','output',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('r7000azpej','input',X'224D41524B20302E325C6E22');
INSERT INTO "steps" VALUES('r7000azpej','output',X'2253636F72656420312072756E206F66207363616E2E5C6E726532327433397372303A20436F76657261676520302E32302C20446570746820312E303022');
INSERT INTO "steps" VALUES('r0e10w07z4','input',X'2222');
INSERT INTO "steps" VALUES('rfftedmtgx','input',X'2222');
INSERT INTO "steps" VALUES('rh1t59dsca','input',X'2222');
INSERT INTO "steps" VALUES('r97g7ts69g','input',X'2222');
INSERT INTO "steps" VALUES('rkc3vex4tj','input',X'2222');
INSERT INTO "steps" VALUES('rgvr1e3wpb','input',X'2222');
INSERT INTO "steps" VALUES('r660qzejjc','input',X'2222');
INSERT INTO "steps" VALUES('rpyfm6zg5q','input',X'2222');
INSERT INTO "steps" VALUES('rxw60bmz1b','input',X'2222');
INSERT INTO "steps" VALUES('r2vp950j6y','input',X'2222');
INSERT INTO "steps" VALUES('rz7479yet4','input',X'2222');
INSERT INTO "steps" VALUES('rcbbb11d1176','input',X'22416464206120746573742E22');
INSERT INTO "steps" VALUES('rcbbb11d1176','output',X'22546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('rf962f09867c','input',X'2252756E207468652074657374732E22');
INSERT INTO "steps" VALUES('rf962f09867c','output',X'22466F6C6C6F772D7570733A5C6E2D204E6F2C20757365207079746573742E5C6E5C6E546865206167656E742773206C617374207265706C793A5C6E446F6E652E22');
INSERT INTO "steps" VALUES('r0e10w07z4','output',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('re57yg5gfv','input',X'22546F6F6B20696E2032206E65772063686174732E5C6E7263626262313164313137363A20436C6175646520436F64652C20323032372D30312D30333A20416464206120746573742E5C6E7266393632663039383637633A20436C6175646520436F64652C20323032372D30312D30333A2052756E207468652074657374732E22');
INSERT INTO "steps" VALUES('rz7479yet4','output',X'2222');
INSERT INTO "steps" VALUES('rpyfm6zg5q','output',X'2231206661696C7572652066726F6D20312064697374696E6374206275672C2031206E65772E5C6E2D207035646565653631343533332028736861646F77293A20746865206469736B2069732066756C6C5C6E49742072756E7320696E20736861646F772C20736F206E6F206973737565206973206F6666657265643A20606A756D61722073686F7720494460206861732074686520746578742C20616E6420606C697665203D207472756560206F66666572732069742E5C6E22');
INSERT INTO "steps" VALUES('re57yg5gfv','output',X'2253636F72656420322072756E73206F662063686174732E5C6E7263626262313164313137363A2052696768742066697273742074696D6520302E39302C2050726F6A656374206B6E6F776C6564676520302E39302C20566572696669636174696F6E20302E39302C2053636F706520302E39305C6E7266393632663039383637633A2052696768742066697273742074696D6520302E32312C2050726F6A656374206B6E6F776C6564676520302E32312C20566572696669636174696F6E20302E32312C2053636F706520302E323122');
INSERT INTO "steps" VALUES('rfftedmtgx','output',X'22444F4E455C6E22');
INSERT INTO "steps" VALUES('r660qzejjc','output',X'2270726F6D7074732F726F7574696E672E6A736F6E3A20312072756E207265636F726465642C2030207469636B65747320756E7265706F727465642E2031206F6620343020746F7761726420746865206E657874207265766965772E5C6E5C6E547261636B2072657365617263683A2031303025206F66207468652064726177732028313030252061736B6564292C207370656E6420756E6B6E6F776E5C6E5C6E56455253494F4E2020202020202020524F4C452020202020202052554E53202053554343455353202020202020202020434F53542020202020494E544547524954592049535355455320205245574F524B2020205449434B4554535C6E70726F6D7074732F72312E6D6420206368616D70696F6E2020203120202020203130302E3025203125E28093313030252020756E6B6E6F776E2020302E3025203025E2809339392520202020202020756E6B6E6F776E20203020756E7265706F727465642C2031206D65726765645C6E70726F6D7074732F72322E6D64202063616E6469646174652020302020202020756E6B6E6F776E202020202020202020756E6B6E6F776E2020756E6B6E6F776E2020202020202020202020756E6B6E6F776E20203020756E7265706F727465642C2030206D65726765645C6E5C6E4578706572696D656E743A20756E646563696465643A2030206F66203020616761696E73742031206F6620312E20497420656E6473206166746572206174206D6F73742032393939206D6F72652072756E732E5C6E496E746567726974793A206E6F2065766964656E6365206F66206861726D3A203020696E203020616761696E7374203020696E20312E5C6E5C6E4E6F7468696E67206E65772069732070726F706F7365642E5C6E22');
INSERT INTO "steps" VALUES('rxw60bmz1b','output',X'2231206E65772066696E64696E6720696E20312066696C652E5C6E2D20706439636233623064643432202870656E64696E67293A20646F63733A2041736B20666F72206B696E646E6573735C6E22');
INSERT INTO "steps" VALUES('rgvr1e3wpb','output',X'2273636F75742C206563686F204E6F20666F7220736820616E737765722E73683A20756E70726F76656E3B20302E302520616761696E737420302E3025206F6E203420666978747572657320282B302E3020706F696E74733B2039302520696E74657276616C202D36382E3820746F202B36382E38292E20497420776F756C642074616B652061626F7574203130302066697874757265732E22');
INSERT INTO "steps" VALUES('rh1t59dsca','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203320617474656D7074732C2033206B6570742C203120E2869220342E5C6E4D65617375726564206166726573683A203120E28692203420282B3330302E3025292E22');
INSERT INTO "steps" VALUES('r97g7ts69g','output',X'22497420746F6F6B2032206D75746174696F6E7320616E6420373720616E73776572732E205365616C656420746573743A2034302E302520616761696E737420302E3025206F6E20313020666978747572657320282B34302E3020706F696E74733B2039302520696E74657276616C202D31382E3520746F202B38312E30292E20546865206761696E20697320756E70726F76656E3A207468617420776F756C642074616B652061626F7574203138207365616C65642066697874757265732C20736F20616464206D6F72652066697874757265732E205468697320697320746573742031206F66207468652032302074686174206F6E65207365616C65642073657420616C6C6F77732E22');
INSERT INTO "steps" VALUES('rkc3vex4tj','output',X'222D204E6F7468696E672066656C6C2C2062757420436F76657261676520697320746865207765616B65737420637269746572696F6E3A20697420617665726167657320302E3230206F76657220746865206C61737420312072756E2E20576F7273742072756E733A20726532327433397372302E5C6E5C6E4D65616E2073636F72652028616E642072756E732920696E20656163682037642C20746865206C6174657374206C6173743A5C6E5C6E2D20436F7665726167653A20302E3230202831295C6E2D2044657074683A20312E3030202831295C6E5C6E50726F706F73616C207030663934646637393562612069732070656E64696E673A20536561726368207468652066696C696E67735C6E5265706C6179206F66207363616E2E204265747465723A207175616C697479202B302E3730202839352520696E74657276616C202B302E323920746F202B312E303029206F76657220362070616972732E22');
INSERT INTO "steps" VALUES('rxjvtkabq7','input',X'2222');
INSERT INTO "steps" VALUES('rxjvtkabq7','edit settled',X'2222');
INSERT INTO "steps" VALUES('rxjvtkabq7','pending revised',X'2222');
INSERT INTO "steps" VALUES('rxjvtkabq7','terms',X'7B22766572696679223A2237643764633662623563366161353662222C226D6574726963223A22222C22646972656374696F6E223A2236623836623237336666333466636531222C2273616D65223A22222C226C696D697473223A22222C22686F6C646F7574223A22222C227365747570223A22222C226275696C64223A22227D');
INSERT INTO "steps" VALUES('rxjvtkabq7','ledger',X'7B226E616D65223A226C6F6F702D726573756C74732E747376222C226F6666736574223A307D');
INSERT INTO "steps" VALUES('rxjvtkabq7','transcribed',X'35363235');
INSERT INTO "steps" VALUES('rxjvtkabq7','search',X'7B226D6574726963223A7B22636F6D6D616E64223A226361742076616C7565222C226E616D65223A22222C227369676E223A312C2268696464656E223A66616C73652C227368617065223A7B226B6579223A2276616C7565222C22736C6F7473223A7B2276616C7565223A7B22666F726D223A2261206E756D62657220616C6F6E65222C22756E6974223A22222C2274696D6573223A312C226F6E5F737464657272223A66616C73652C22706C616365223A22227D7D2C226361736573223A5B5D2C226C696E65223A223130222C2269735F74696D65223A66616C73652C22636F6D706C61696E7473223A5B5D7D2C226865616C7468223A7B226578697473223A7B7D2C226861735F737464657272223A66616C73652C226861735F7472616365223A66616C73657D2C22616C6F6E65223A747275657D2C226E616D6564223A5B2276616C7565225D2C226F726967696E223A7B226272616E6368223A22726566732F68656164732F6D61696E222C2268656164223A2263356638636337653732646162633333323964636534336435336165326536663433353963656536222C227374617274223A2263356638636337653732646162633333323964636534336435336165326536663433353963656536222C2263617272696564223A6E756C6C2C2272656475636564223A66616C73657D2C2262657374223A2264333266616138376335666437393238316132303832313835363736333731663937326664366231222C2272656665726565223A7B226D6F6465223A226175746F222C22626173656C696E65223A31302E302C226C6576656C223A31322E302C226C617374223A31302E302C22616772656564223A31312C227369676D61223A302E302C2273746570223A302E302C226572726F7273223A5B302E302C302E302C302E302C302E305D2C22706169725F6572726F7273223A5B5D2C22776569676874223A362C226A7564676564223A302C22616C6C6F77616E6365223A302E33332C2270726F6F6673223A302C2269646561223A302C2264657669636573223A7B22666163746F7273223A7B22766D223A317D2C226F666673657473223A7B7D7D7D2C227665726966795F7365636F6E6473223A302E30313236383836373238303031343039322C2267756172645F7365636F6E6473223A322E303133303030393934333338363534652D362C22686F6C646F7574223A6E756C6C2C22736861726564223A6E756C6C2C22626567756E223A332C22656E646564223A322C2272657465737473223A302C226B657074223A322C2273747265616B223A302C2273746F70706564223A22222C2264657461696C223A22222C226C6566745F626568696E64223A5B5D7D');
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
INSERT INTO "tickets" VALUES('tq2j3kwpk8','prompts/routing.json','research','prompts/r1.md','prompts/r1.md','prompts/r2.md','x76fbb14fc',0.2,'f6b12a93579dbf6c',1.79909193236165833472e+09,'rfba959rv1');
CREATE TABLE variants (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, created REAL NOT NULL,
    text TEXT NOT NULL, parents TEXT NOT NULL, description TEXT NOT NULL, targets TEXT NOT NULL,
    status TEXT NOT NULL, reason TEXT NOT NULL, lost TEXT NOT NULL,
    quality REAL, answers INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL,
    tested TEXT NOT NULL, sealed TEXT, proposal TEXT
, "commit" TEXT);
INSERT INTO "variants" VALUES('v1febc5f77','breed','r97g7ts69g',1799091932.98392,'Answer.
','[]','prompt.md, as the operator wrote it','[]','alive','','',0.0,14,3,NULL,'',NULL,NULL,'c5f8cc7e72dabc3329dce43d53ae2e6f4359cee6');
INSERT INTO "variants" VALUES('v3f72b7e61','breed','r97g7ts69g',1.79909193380078816408e+09,'Answer.
Mind clocks.
','["v1febc5f77"]','Add a rule','["clocks question number 10 of the set","drums question number 23 of the set","drums question number 19 of the set"]','alive','','',2.85714285714285698425e-01,14,7,NULL,'',NULL,NULL,'92d9828c3deb207ac0880636932a34f4c35127fd');
INSERT INTO "variants" VALUES('v96aab68de','breed','r97g7ts69g',1.79909193407302403448e+09,'Answer.
Mind clocks.
Mind drums.
','["v3f72b7e61","v1febc5f77"]','Add a rule','["drums question number 11 of the set","clocks question number 14 of the set","boats question number 17 of the set"]','champion','','',5.7142857142857139685e-01,14,10,NULL,'8feb48fcdebb84d3','{"old":{"quality":0.0,"cost_usd":null},"new":{"quality":0.39999999999999997,"cost_usd":null},"comparison":{"verdict":"promising","gain":0.4,"low":-0.18491859436035157,"high":0.8095966339111329,"n":10,"needed":8,"value":null},"gains":{"2d4e1fcc6d5cc755":1.0,"2fffb360ce16cc18":0.0,"32ccd455ddcc8784":0.0,"446c61ac3d7d5cc6":0.0,"804fcdd49b53c4d8":1.0,"a5337c200559c94a":0.0,"b61c164d8be6b531":1.0,"bca03267ce686d4e":1.0,"c27b9b759b61a165":0.0,"f76010117832660a":0.0}}','pf67d478689b','28de2a52ecb6fc8d0a7b63e0c0908c087a8fe544');
INSERT INTO "variants" VALUES('v08654632d','breed','r97g7ts69g',1.79909193453402209287e+09,'Mind clocks.
Mind drums.
','["v96aab68de"]','Prune 1 line that earned nothing','[]','alive','','',5.7142857142857139685e-01,14,8,NULL,'',NULL,NULL,'d2efb5db6bab885cf1ac29b6ed534f2735043dcb');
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
