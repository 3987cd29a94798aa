BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'jumar','001_core','2027-01-04 12:20:11.399266+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'jumar','002_scores','2027-01-04 12:20:11.400495+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'jumar','003_arena','2027-01-04 12:20:11.401726+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'jumar','004_review','2027-01-04 12:20:11.402973+00:00');
CREATE TABLE activities (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    phase TEXT NOT NULL, since REAL NOT NULL, measurements TEXT NOT NULL
);
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, run_id TEXT NOT NULL, workflow TEXT NOT NULL, iteration INTEGER NOT NULL,
    status TEXT NOT NULL, created REAL NOT NULL, parent TEXT, "commit" TEXT, metric REAL, delta REAL,
    description TEXT NOT NULL, reason TEXT NOT NULL, detail TEXT NOT NULL, verdict TEXT NOT NULL,
    noise REAL, runs INTEGER NOT NULL, fingerprint TEXT NOT NULL
);
INSERT INTO "attempts" VALUES('r4j2c91ks3:0','r4j2c91ks3','shrink',0,'baseline',1.79906521211590957639e+09,NULL,'cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7',19155.0,NULL,'baseline','','','',0.0,0,'');
INSERT INTO "attempts" VALUES('r4j2c91ks3:1','r4j2c91ks3','shrink',1,'discard',1.79906521212145161631e+09,'cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7','c41319c02471c9bd1e3868add244f71ba71f0e94',19155.0,0.0,'SEARCH_DEPTH 1 -> 8','No gain.','','no gain',0.0,1,'c1170adc0f058238');
INSERT INTO "attempts" VALUES('r4j2c91ks3:2','r4j2c91ks3','shrink',2,'guard-failed',1.79906521222503376004e+09,'cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7','1f5ebf9c11d10ee5ba37e1de9d211187a5e48538',8843.0,-10312.0,'OFFSET_BITS 7 -> 12','It fails the guard.','======================================================================
FAIL: test_the_window_fits_the_device (test_squeeze.Squeeze.test_the_window_fits_the_device)
----------------------------------------------------------------------
Traceback (most recent call last):
  File "test_squeeze.py", line 13, in test_the_window_fits_the_device
    self.assertLessEqual(squeeze.WINDOW, 2048, "the device has 2 kB for its window")
AssertionError: 4096 not less than or equal to 2048 : the device has 2 kB for its window

----------------------------------------------------------------------
Ran 2 tests in 0.005s

FAILED (failures=1)','better',0.0,4,'d6406b1f2474e45d');
INSERT INTO "attempts" VALUES('r4j2c91ks3:3','r4j2c91ks3','shrink',3,'keep',1.79906521261121177669e+09,'cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7','ca168bcc1ac60f4a8eeaf046d34b340f697cf352',18529.0,-626.0,'LENGTH_BITS 3 -> 6','Better; the metric is deterministic.','','better',0.0,4,'436987b93db5116e');
INSERT INTO "attempts" VALUES('r4j2c91ks3:4','r4j2c91ks3','shrink',4,'discard',1.79906521301968336107e+09,'ca168bcc1ac60f4a8eeaf046d34b340f697cf352','dc38d30c4c84c237632df1e26ca7716a629f0acc',21727.0,3198.0,'MIN_MATCH 6 -> 9','Worse.','','worse',0.0,1,'6cb6155432a330e6');
INSERT INTO "attempts" VALUES('r4j2c91ks3:5','r4j2c91ks3','shrink',5,'keep',1.7990652131177620888e+09,'ca168bcc1ac60f4a8eeaf046d34b340f697cf352','0e69d56b4ed7292f4507a96eff32475fd0022bf5',18499.0,-30.0,'MIN_MATCH 6 -> 4','Better; the metric is deterministic.','','better',0.0,4,'330b25468b20f5af');
INSERT INTO "attempts" VALUES('rn27m1qjq0:0','rn27m1qjq0','shrink',0,'baseline',1.79906521455276536937e+09,NULL,'0e69d56b4ed7292f4507a96eff32475fd0022bf5',18499.0,NULL,'baseline','','','',0.0,0,'');
INSERT INTO "attempts" VALUES('rn27m1qjq0:1','rn27m1qjq0','shrink',1,'discard',1.79906521455497455603e+09,'0e69d56b4ed7292f4507a96eff32475fd0022bf5','eb4223cc7af5406789e7cb644e0b1d682f3ab533',18886.0,387.0,'LENGTH_BITS 6 -> 8','Worse.','','worse',0.0,1,'b46b1f18eeae33bf');
INSERT INTO "attempts" VALUES('rn27m1qjq0:2','rn27m1qjq0','shrink',2,'keep',1.79906521465421724318e+09,'0e69d56b4ed7292f4507a96eff32475fd0022bf5','b5e952f4e899f84039e677175c60da4da432211b',18044.0,-455.0,'MIN_MATCH 4 -> 3','Better; the metric is deterministic.','','better',0.0,4,'c5eff8213dc7c971');
INSERT INTO "attempts" VALUES('rn27m1qjq0:3','rn27m1qjq0','shrink',3,'keep',1.79906521506070041661e+09,'b5e952f4e899f84039e677175c60da4da432211b','e2c75600e116c22447514ed2c59046a3af31fd74',7311.0,-10733.0,'OFFSET_BITS 7 -> 10','Better; the metric is deterministic.','','better',0.0,4,'b235a600d62539cc');
INSERT INTO "attempts" VALUES('rn27m1qjq0:4','rn27m1qjq0','shrink',4,'discard',1.79906521541280794138e+09,'e2c75600e116c22447514ed2c59046a3af31fd74','bcf08eecdac2f202f5e548a5e3030e3993dad427',13226.0,5915.0,'OFFSET_BITS 10 -> 8','Worse.','','worse',0.0,1,'143ab959a90a8c14');
INSERT INTO "attempts" VALUES('reyp7thqzz:0','reyp7thqzz','shrink',0,'baseline',1.79906521588603615768e+09,NULL,'0e69d56b4ed7292f4507a96eff32475fd0022bf5',18499.0,NULL,'baseline','','','',0.0,0,'');
INSERT INTO "attempts" VALUES('reyp7thqzz:1','reyp7thqzz','shrink',1,'discard',1.79906521588986539842e+09,'0e69d56b4ed7292f4507a96eff32475fd0022bf5','318823ecf789d52d23497c0fd67703cd0bb66669',35828.0,17329.0,'OFFSET_BITS 7 -> 6','Worse.','','worse',0.0,1,'4fe2e97a41340ee8');
INSERT INTO "attempts" VALUES('reyp7thqzz:2','reyp7thqzz','shrink',2,'discard',1.79906521600279760367e+09,'0e69d56b4ed7292f4507a96eff32475fd0022bf5','99c65d286abbf3ec2d010e5bb010397aeeff1976',18499.0,0.0,'SEARCH_DEPTH 1 -> 4','No gain.','','no gain',0.0,1,'2b40934321aff134');
INSERT INTO "attempts" VALUES('reyp7thqzz:3','reyp7thqzz','shrink',3,'keep',1.799065216094650507e+09,'0e69d56b4ed7292f4507a96eff32475fd0022bf5','5690f63b595d6c2236505ead781ee0f543c0025e',18400.0,-99.0,'LENGTH_BITS 6 -> 4','Better; the metric is deterministic.','','better',0.0,4,'13111eed82a3dcfb');
INSERT INTO "attempts" VALUES('reyp7thqzz:4','reyp7thqzz','shrink',4,'discard',1.79906521657187676429e+09,'5690f63b595d6c2236505ead781ee0f543c0025e','126be9c0ad6915dc77279aa5daae41d838e635d9',18400.0,0.0,'SEARCH_DEPTH 1 -> 2','No gain.','','no gain',0.0,1,'f1d1d810d12c8d1b');
CREATE TABLE calls (
    run_id TEXT NOT NULL, workflow TEXT NOT NULL, role TEXT NOT NULL, agent TEXT NOT NULL, model TEXT NOT NULL,
    time REAL NOT NULL, seconds REAL NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL, cost REAL, estimated INTEGER NOT NULL
);
INSERT INTO "calls" VALUES('r4j2c91ks3','shrink','optimizer','tune','tune',1.79906521213310813906e+09,0.00075501700030145,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('r4j2c91ks3','shrink','optimizer','tune','tune',1.79906521223186898232e+09,6.04851999923994299024e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('r4j2c91ks3','shrink','optimizer','tune','tune',1.79906521261693882942e+09,0.000498012999742059,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('r4j2c91ks3','shrink','optimizer','tune','tune',1.79906521302444911006e+09,8.32540999908815138041e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('r4j2c91ks3','shrink','optimizer','tune','tune',1.79906521312400245662e+09,6.07315999332058709114e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('rn27m1qjq0','shrink','optimizer','tune','tune',1.79906521456010937685e+09,8.36848000290046911686e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('rn27m1qjq0','shrink','optimizer','tune','tune',1.79906521466085457796e+09,5.99913999394630081951e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('rn27m1qjq0','shrink','optimizer','tune','tune',1.7990652150675406456e+09,3.00188700020953547209e-03,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('rn27m1qjq0','shrink','optimizer','tune','tune',1.79906521541562199593e+09,1.44839000040519749745e-03,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('reyp7thqzz','shrink','optimizer','tune','tune',1.79906521590181374542e+09,9.97548000668757595121e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('reyp7thqzz','shrink','optimizer','tune','tune',1.79906521600818467138e+09,0.000481408000268857,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('reyp7thqzz','shrink','optimizer','tune','tune',1.79906521610027050972e+09,5.19263999194663483649e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('reyp7thqzz','shrink','optimizer','tune','tune',1.79906521657373571392e+09,7.5471499985724221915e-04,0,0,0,0.0,0);
INSERT INTO "calls" VALUES('r5z8dvvnnk','scout','task','scout','command',1.79906521695911026e+09,6.88816709998718579299e-02,290,20,0,0.00585,0);
INSERT INTO "calls" VALUES('rvfzngf73p','scout','task','scout','command',1.79906521707238674159e+09,6.14706129999831318855e-02,290,20,0,0.00585,0);
INSERT INTO "calls" VALUES('r62t07aq18','score','judge','judge','command',1.79906521711326789856e+09,9.290210800008935621e-02,614,20,0,0.002142,0);
INSERT INTO "calls" VALUES('r1qyww0jfw','score','judge','judge','command',1.79906521721019029618e+09,0.0840566939996279,614,20,0,0.002142,0);
INSERT INTO "calls" VALUES('r7gas000pv','faults','triager','echo It is missing.','command',1.79906521748682165151e+09,3.64425190000474685803e-02,101,3,0,NULL,1);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521764876341814e+09,6.94861379997746553272e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652177065424919e+09,1.2173879799956921488e-01,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521776589584356e+09,1.16148384000553051009e-01,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521779747200018e+09,8.68985630004317499697e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521788215899466e+09,8.06994060003489721566e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521792902922632e+09,1.24774565999359765555e-01,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521800462269782e+09,1.21729168000456411391e-01,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652180118620395e+09,8.17579369995655724778e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','mutator','mutator','command',1.79906521810939145082e+09,8.44708069998887367546e-02,490,20,0,0.00885,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521819193124765e+09,7.69496699995215749368e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521824828696245e+09,5.53831930001251748763e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521825044226651e+09,1.37429474999407830182e-01,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521831408095358e+09,6.20947629995498573407e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652183673346042e+09,5.03185200004736543633e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521841731095309e+09,1.01943276999918452929e-01,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521847396087647e+09,1.05851663000066764652e-01,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521847429609305e+09,5.58565390001604100689e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','mutator','mutator','command',1.79906521853160834313e+09,5.3005266000582196284e-02,490,20,0,0.00885,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521859713745123e+09,6.25050600001486600376e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521862264108654e+09,8.65924479994646389968e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521864237213138e+09,4.42548850005550775676e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521868649935721e+09,4.0336342000045988243e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521870397639274e+09,5.58664130003307946026e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521873919224741e+09,3.43800869995902758091e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521875204324719e+09,6.20497469999463646672e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521878769230845e+09,0.0340268299996751,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521880259943012e+09,4.78359810003894381225e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521882523393624e+09,3.68319549997977446764e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652188612959385e+09,3.54742089994033449329e-02,80,20,0,8.0e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521886981701852e+09,6.64983810002013342455e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652189264440537e+09,5.47024780007632216438e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521895254206656e+09,7.97174780000204918906e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1799065218.97399,4.69298449997950228862e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652190102717876e+09,3.37211850001040147617e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521905044126507e+09,7.49964110000291839241e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521905250096318e+09,4.15355599998292746022e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521908677387235e+09,3.56331519997183931991e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','mutator','mutator','command',1.79906521912459540363e+09,3.57535559996904339641e-02,490,20,0,0.00885,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652191681141853e+09,3.8226063999900361523e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521918420243258e+09,5.51094049997118418104e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.799065219205899477e+09,3.71521219994974671863e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521924810886385e+09,3.93712209997829631902e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652192551391125e+09,4.7499180000158958137e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521928504729273e+09,3.62236570008462877012e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521929639101023e+09,4.0575317999355320353e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521932563257222e+09,3.97313939993182430043e-02,94,20,0,8.7e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521938447332381e+09,5.64755919995150179602e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521943315815927e+09,1.06274660999588377308e-01,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521945451879497e+09,6.93610810003519873134e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652194875309467e+09,5.35278400002425769343e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521953287649147e+09,3.88341010002477560192e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521953349137301e+09,4.16539810003087040968e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521957072782508e+09,3.60916910003652446903e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521957083940501e+09,3.59829079998235101811e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521961071324353e+09,3.82922730004793265834e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521961549973492e+09,4.17118819996176171116e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','mutator','mutator','command',1.79906521965346312529e+09,0.0353742900006182,490,20,0,0.00885,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521969156241421e+09,3.51693350003188243135e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521969256615644e+09,3.57820489998630364425e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521972901129726e+09,3.62845480003670672886e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521976731920238e+09,3.65196339998874464072e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521978076386456e+09,0.0487868600002912,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521982409572596e+09,5.60676939994664280675e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521984950280184e+09,6.80095150000852299854e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521990125656132e+09,5.03423649997785105369e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521990328621867e+09,5.20487300000240793451e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521994006371499e+09,3.78492019999612239189e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521994062471394e+09,3.66599879998830147087e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906521997886157033e+09,0.035263605000182,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522001844763752e+09,3.8476527000057103578e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522005558705329e+09,3.58268150002913898788e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522009266543393e+09,3.60187619999123853631e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522012964463237e+09,3.57528249996903468854e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522017411637311e+09,0.0434263799998007,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522021674394602e+09,4.126130099939473439e-02,102,20,0,9.1e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522025844907756e+09,0.0405446419999862,102,20,0,9.1e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522029496288299e+09,3.42781159997684881091e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522029521560674e+09,3.56321639992529526352e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522033233046533e+09,3.52266499994584592059e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522033466482165e+09,0.0385433869996632,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522037070274355e+09,3.77429430000120191834e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522040874075887e+09,3.59079970003222115337e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522040989303584e+09,3.72347450002052937634e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522044730162617e+09,3.63173670002652215771e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522044917249682e+09,3.98084140006176312454e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652204835407734e+09,3.55200670001067919656e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522048583579062e+09,3.61312490003911079838e-02,108,20,0,9.4e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522053069424624e+09,3.74108679998244042508e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522053136348725e+09,3.71350680006798938848e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522057186603544e+09,3.87494650003645801916e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652205727591514e+09,3.98119289993701386265e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522061158013342e+09,3.70560499995917780324e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522061184072497e+09,3.75102950001746648922e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522065162897115e+09,3.83564479998312890529e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522065252327921e+09,3.85025369996583322063e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522069139242171e+09,3.76477210002121864818e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522069307351109e+09,3.91680379998433636501e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522073596882816e+09,4.14970330002688569948e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522075059437755e+09,5.60135530004117754288e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522081921172147e+09,6.54520609996325219981e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522082576036448e+09,7.38700160000007599592e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652208742873669e+09,4.73800870004197349771e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522088340926172e+09,0.0553316570003517,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522093666839607e+09,4.34103460002006613649e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522093946933749e+09,4.87537359995258157141e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522097830080982e+09,3.65164040003946865908e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522099070954323e+09,0.0501046409999617,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522104491901391e+09,5.1112474000547081232e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522104884815218e+09,5.5414350000319245737e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652210952336788e+09,4.42230579992610728368e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522109644913679e+09,4.64953369992144871503e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522113865065572e+09,4.11223129995050840079e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522114391493804e+09,4.60966219998226733878e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.799065221185808897e+09,4.0707774999646062497e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522119245362283e+09,4.66480549994230386801e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522123933410644e+09,4.40515319996848120354e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522125002145762e+09,5.59312610002962173894e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652212922215461e+09,4.0915524999945773743e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522129311704635e+09,4.06527229997664107941e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.7990652213298978805e+09,3.44011389997831429354e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522133044600485e+09,3.62593909994757268577e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522136630868911e+09,3.50402419999227277003e-02,66,20,0,7.3e-05,0);
INSERT INTO "calls" VALUES('rmh8mnd8ex','breed','answer','classifier','command',1.79906522136691331865e+09,3.45852330001434893347e-02,122,20,0,0.000101,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522145438408852e+09,3.52524190002441173419e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522145525288583e+09,3.74350939991927589289e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522149736762053e+09,4.07194529998378129675e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522149799680708e+09,4.15114939996783505193e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.7990652215357749462e+09,3.65653670005485764704e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522153942584991e+09,4.00605200002246419899e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522157539463038e+09,3.44802569998137187212e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.799065221575991869e+09,3.52545619998636539094e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522161276054378e+09,3.52422930000102496705e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522161293148994e+09,3.55753599997115088626e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522165015745166e+09,3.51999399999840534292e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522165065169333e+09,3.55293209995579672977e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522168673086163e+09,3.4393476999866834376e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522169096684451e+09,3.87798199999451753683e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522175106358524e+09,5.8868721999715489801e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652217665002346e+09,0.0731844040001306,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522180327749249e+09,3.49799030000212951563e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522182480239869e+09,5.7141815999784739688e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522186501622194e+09,0.038976023000032,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652218821587562e+09,0.0550721200006592,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522191846656799e+09,3.39142330003596725873e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522194196605681e+09,5.84979989998828386887e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522199715661995e+09,5.39862999994511483237e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522201603054997e+09,7.18536590002258890308e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.7990652220947170258e+09,7.72876940000060130842e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522209507560737e+09,0.0769126850000248,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522215150761604e+09,5.33785839998017763718e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522218100285532e+09,8.17479859997547464445e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522223903942107e+09,5.23803049991329316981e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522224505209918e+09,5.82020069996360689401e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522229021763803e+09,4.2553938000310154166e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522229268813137e+09,4.54973989999416517093e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522234486293794e+09,5.07807390004018088802e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522235161137578e+09,5.64414509999551228247e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522239021897315e+09,3.72513900001649744808e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522240364408499e+09,4.99347969998780172318e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522245555329326e+09,4.97108030003801104612e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522246053361896e+09,5.56163210003433050587e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522251800346373e+09,5.61349949994109920226e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652225226266384e+09,5.96946939995177672244e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522256331396101e+09,3.92492189994300133548e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522257723355297e+09,5.23756279999361140653e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.7990652226326580048e+09,5.40511870003683725371e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522263526916496e+09,5.390432700005476363e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1799065222.68272,4.57143929997982922941e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1799065222.68612,4.97274480003397911787e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652227341115475e+09,4.54491669997878489084e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522273580169683e+09,4.85272179994353791698e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522277673411366e+09,3.88529989995731739327e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522279745101928e+09,6.06274550000307499431e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522283527421949e+09,3.54791170002499711699e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522284228181842e+09,4.36444800006938748992e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522288709211357e+09,4.23495740005819243378e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1799065222.8929,4.93347120000180439092e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522293388128276e+09,3.6236706000636331737e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522295194053651e+09,5.67330510002648225054e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522299216532702e+09,3.67513940000208094716e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522300881767276e+09,5.48946689996228087693e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522304891586302e+09,0.0386050389997763,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522306175565718e+09,5.04117580003367038443e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522311024117473e+09,4.65839190001133829355e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522311400890348e+09,4.92093149996435386128e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522315099716186e+09,3.5929677999774867203e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522316406559947e+09,4.80645280003955122083e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652232038884163e+09,3.72493670001858845353e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522321938300125e+09,5.38829110000733635388e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522325844478614e+09,3.73463329997321125119e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522326719570158e+09,4.63001569996777107007e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522335976362227e+09,8.87299510004595504142e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522336343479154e+09,9.36443199998393538407e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522341953134533e+09,5.26441780002642190083e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522343782544143e+09,7.25164169998606666922e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522348829698565e+09,4.92449789999227505177e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522349009180073e+09,4.99784519997774623334e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522353798604008e+09,4.67525209996892954222e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522355918645859e+09,6.62625799996021669358e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522360918450353e+09,4.88144060000195167958e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522363015389438e+09,0.067297784999937,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522367411661153e+09,4.20739029996184399351e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522368142747884e+09,4.99932540005829650908e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522371947884559e+09,3.54496640002253116108e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522373009204861e+09,4.72824720000062370672e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522377123665812e+09,3.98526400003902381286e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522379281592375e+09,6.03545679996386752463e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522383107089994e+09,3.62559049999617855064e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522385527515412e+09,6.10356540000793756917e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522391997122757e+09,6.09372669996446347795e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522393328881259e+09,0.0768089900002451,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522397465705878e+09,3.90255259999321424402e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522397530460361e+09,3.81488989996796590276e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522401321387286e+09,3.69745269999839365482e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522403591942783e+09,5.87521589995958493091e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522410217666625e+09,6.36732779994417796842e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522411826157569e+09,8.12703940000574220903e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522415783429146e+09,3.60433480000210693106e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522416630482675e+09,4.5545418999608955346e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522421477222447e+09,4.58918679996713763102e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522422628045079e+09,5.86527499999647261574e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522426757550237e+09,3.97171380000145290978e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522427430677416e+09,4.53825569993568933568e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1799065224.34373,6.70927780001875362358e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522435515546804e+09,7.72485360002974630333e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522440498709675e+09,4.80938210002932464703e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522441890287401e+09,6.10700040006122435443e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522448592877385e+09,6.56750729995110305026e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522449340510374e+09,7.20229730004575685597e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522456432509419e+09,5.83428290001393179409e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652245840427876e+09,7.26904670000294572673e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522462982058525e+09,4.43600819999119266867e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522463233613969e+09,4.65495979997285758145e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.7990652246672787666e+09,0.0337311180001052,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522466805291176e+09,3.3361497999976563733e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','small','command',1.79906522470255613322e+09,3.34071460001723608002e-02,46,20,0,0.000146,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','large','command',1.79906522470326304431e+09,3.30224910003380500711e-02,46,20,0,0.00219,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522474580574033e+09,3.47025930004747351631e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522477956485749e+09,3.22475959992516436614e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522481485962872e+09,3.37329769999996642582e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522484980869298e+09,3.3640564000052108895e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522488331198686e+09,3.21585140000024694018e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522491747522356e+09,3.27074530005120323039e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522495332574845e+09,3.43989760003751143813e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522499263286591e+09,3.78894260002198279835e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522502914381026e+09,3.52738009996755863539e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rv5t2363nx','cheaper','answer','classifier','command',1.79906522507271122938e+09,4.20487850005883956328e-02,46,20,0,6.3e-05,0);
INSERT INTO "calls" VALUES('rkvqde6wk8','retro','analyst','reviewer','command',1799065225.25214,5.99366599999484606087e-02,796,20,0,0.01344,0);
INSERT INTO "calls" VALUES('rbc07f17vt','scout','task','scout','command',1.79906522544132614141e+09,3.48269140004049404524e-02,290,20,0,0.00585,0);
INSERT INTO "calls" VALUES('rvh4f37hk0','score','judge','judge','command',1.79906522552684330941e+09,6.66010590002770186401e-02,614,20,0,0.002142,0);
CREATE TABLE chains (
    id TEXT PRIMARY KEY, steps TEXT NOT NULL, runs TEXT NOT NULL, current INTEGER NOT NULL, pass_output INTEGER NOT NULL
);
INSERT INTO "chains" VALUES('rm24ycfcaq','["scout","publish","links"]','["rbc07f17vt","rgp6pwtvmt"]',1,1);
CREATE TABLE days (
    id TEXT PRIMARY KEY, cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL
);
INSERT INTO "days" VALUES('2027-01-04',2.17077999999999660118e-01,1,104);
CREATE TABLE diffs (id TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "diffs" VALUES('p93a3412e308','diff --git a/squeeze.py b/squeeze.py
index a314b53..70707e4 100644
--- a/squeeze.py
+++ b/squeeze.py
@@ -1,8 +1,8 @@
 """A small LZ77 compressor, for logs that a device with little memory must unpack."""
 
 OFFSET_BITS = 7  # tune: 6..16
-LENGTH_BITS = 3  # tune: 2..9
-MIN_MATCH = 6  # tune: 2..12
+LENGTH_BITS = 6  # tune: 2..9
+MIN_MATCH = 4  # tune: 2..12
 SEARCH_DEPTH = 1  # tune: 1..64
 
 WINDOW = 1 << OFFSET_BITS
');
INSERT INTO "diffs" VALUES('p7b9821ac07d','diff --git a/squeeze.py b/squeeze.py
index 70707e4..0fbeee3 100644
--- a/squeeze.py
+++ b/squeeze.py
@@ -1,8 +1,8 @@
 """A small LZ77 compressor, for logs that a device with little memory must unpack."""
 
-OFFSET_BITS = 7  # tune: 6..16
+OFFSET_BITS = 10  # tune: 6..16
 LENGTH_BITS = 6  # tune: 2..9
-MIN_MATCH = 4  # tune: 2..12
+MIN_MATCH = 3  # tune: 2..12
 SEARCH_DEPTH = 1  # tune: 1..64
 
 WINDOW = 1 << OFFSET_BITS
');
INSERT INTO "diffs" VALUES('pc93dae0cb70','diff --git a/squeeze.py b/squeeze.py
index 70707e4..8cd11a1 100644
--- a/squeeze.py
+++ b/squeeze.py
@@ -1,7 +1,7 @@
 """A small LZ77 compressor, for logs that a device with little memory must unpack."""
 
 OFFSET_BITS = 7  # tune: 6..16
-LENGTH_BITS = 6  # tune: 2..9
+LENGTH_BITS = 4  # tune: 2..9
 MIN_MATCH = 4  # tune: 2..12
 SEARCH_DEPTH = 1  # tune: 1..64
 
');
INSERT INTO "diffs" VALUES('pda28c56ceda','cat: *: No such file or directory

Seen 1 time.

```
1 in runs of links
```

## One of them

```
The command exited with 1. Its output ends:
cat: docs/links.txt: No such file or directory
```

## Analysis, by a model

It is missing.

<!-- jumar:e6bfddb3926b74fc -->
');
INSERT INTO "diffs" VALUES('pc93d7350e89','diff --git a/prompts/triage.md b/prompts/triage.md
index 2a4ad7e..dcec94f 100644
--- a/prompts/triage.md
+++ b/prompts/triage.md
@@ -1,3 +1,7 @@
 Say which team should get this message, in one word.
 If the message mentions refund, answer billing.
 If the message mentions password, answer account.
+If the message mentions export, answer feature.
+If the message mentions timeout, answer bug.
+If the message mentions parcel, answer shipping.
+If the message mentions invoice, answer billing.
');
INSERT INTO "diffs" VALUES('p24f9f28afe3','diff --git a/task-profiles.json b/task-profiles.json
new file mode 100644
index 0000000..f6e2a0d
--- /dev/null
+++ b/task-profiles.json
@@ -0,0 +1,5 @@
+{
+  "triage": {
+    "agent": "small"
+  }
+}
');
INSERT INTO "diffs" VALUES('pc8dff939e9b','diff --git a/SETUP.md b/SETUP.md
index 22a528b..9686175 100644
--- a/SETUP.md
+++ b/SETUP.md
@@ -1 +1 @@
-Run the tests with `make check` before you finish.
+Run the tests with `python3 -m unittest` before you finish.
');
INSERT INTO "diffs" VALUES('p5864ab0ec98','');
INSERT INTO "diffs" VALUES('pwc2by35aq','');
CREATE TABLE evaluations (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, time REAL NOT NULL, status TEXT NOT NULL,
    scores TEXT NOT NULL, lowest REAL NOT NULL, notes TEXT NOT NULL, breaches TEXT NOT NULL, evaluator TEXT NOT NULL,
    criteria TEXT NOT NULL, judge TEXT NOT NULL, directives TEXT NOT NULL, program TEXT NOT NULL
);
INSERT INTO "evaluations" VALUES('db4a4955b722f78c','scout','r5z8dvvnnk',1799065216.87,'finished','{"Evidence":0.46,"Importance":0.7,"Clarity":1.0}',0.46,'No line is quoted.','[]','score','{"Evidence":"dfb69c03","Importance":"aeb3482f","Clarity":"47f6d2ac"}','199c01e32f55c007','6c2d4008f174b009','f6993256c50b35a0');
INSERT INTO "evaluations" VALUES('0619c6d63c5059a0','scout','rvfzngf73p',1799065216.994,'finished','{"Evidence":0.47,"Importance":0.74,"Clarity":0.99}',0.47,'No line is quoted.','[]','score','{"Evidence":"dfb69c03","Importance":"aeb3482f","Clarity":"47f6d2ac"}','199c01e32f55c007','6c2d4008f174b009','f6993256c50b35a0');
INSERT INTO "evaluations" VALUES('7272fc28a9d0805a','scout','rbc07f17vt',1799065225.391,'finished','{"Evidence":0.45,"Importance":0.82,"Clarity":0.82}',0.45,'No line is quoted.','[]','score','{"Evidence":"dfb69c03","Importance":"aeb3482f","Clarity":"47f6d2ac"}','199c01e32f55c007','6c2d4008f174b009','f6993256c50b35a0');
CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,1.79906521152780508997e+09,'engine.started','{"pid":4680}');
INSERT INTO "events" VALUES(2,1.79906521153413248058e+09,'config.read','{"version":"4f4721c7a00a19d6"}');
INSERT INTO "events" VALUES(3,1.79906521153439736366e+09,'run.queued','{"run":"r4j2c91ks3","workflow":"shrink","trigger":"operator"}');
INSERT INTO "events" VALUES(4,1.79906521155699348447e+09,'run.started','{"run":"r4j2c91ks3","workflow":"shrink"}');
INSERT INTO "events" VALUES(5,1.79906521211621904369e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":0,"status":"baseline","commit":"cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7","metric":19155.0,"delta":null,"description":"baseline","reason":""}');
INSERT INTO "events" VALUES(6,1.79906521211819505692e+09,'run.note','{"run":"r4j2c91ks3","workflow":"shrink","text":"Forecast: up to 5 attempts (1 verify run each) in about 0.62s, at no cost."}');
INSERT INTO "events" VALUES(7,1.79906521212172937395e+09,'attempt.started','{"run":"r4j2c91ks3","workflow":"shrink","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(8,1.79906521222432947164e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":1,"status":"discard","commit":"c41319c02471c9bd1e3868add244f71ba71f0e94","metric":19155.0,"delta":0.0,"description":"SEARCH_DEPTH 1 -> 8","reason":"No gain."}');
INSERT INTO "events" VALUES(9,1.79906521222512722013e+09,'attempt.started','{"run":"r4j2c91ks3","workflow":"shrink","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(10,1.79906521261066579819e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":2,"status":"guard-failed","commit":"1f5ebf9c11d10ee5ba37e1de9d211187a5e48538","metric":8843.0,"delta":-10312.0,"description":"OFFSET_BITS 7 -> 12","reason":"It fails the guard."}');
INSERT INTO "events" VALUES(11,1.79906521261126470571e+09,'attempt.started','{"run":"r4j2c91ks3","workflow":"shrink","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(12,1.79906521301848721502e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":3,"status":"keep","commit":"ca168bcc1ac60f4a8eeaf046d34b340f697cf352","metric":18529.0,"delta":-626.0,"description":"LENGTH_BITS 3 -> 6","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(13,1.79906521301977968211e+09,'attempt.started','{"run":"r4j2c91ks3","workflow":"shrink","iteration":4,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(14,1.79906521311717867853e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":4,"status":"discard","commit":"dc38d30c4c84c237632df1e26ca7716a629f0acc","metric":21727.0,"delta":3198.0,"description":"MIN_MATCH 6 -> 9","reason":"Worse."}');
INSERT INTO "events" VALUES(15,1.7990652131178221703e+09,'attempt.started','{"run":"r4j2c91ks3","workflow":"shrink","iteration":5,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(16,1.79906521353278350825e+09,'attempt.finished','{"run":"r4j2c91ks3","workflow":"shrink","iteration":5,"status":"keep","commit":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","metric":18499.0,"delta":-30.0,"description":"MIN_MATCH 6 -> 4","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(17,1.79906521368976306911e+09,'proposal.pending','{"proposal":"p93a3412e308","run":"r4j2c91ks3","workflow":"shrink","title":"Shrink the compressed log: 19155 → 18499","reason":""}');
INSERT INTO "events" VALUES(18,1.79906521369317197803e+09,'run.finished','{"run":"r4j2c91ks3","workflow":"shrink","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(19,1.79906521383730411524e+09,'proposal.applied','{"proposal":"p93a3412e308","run":"r4j2c91ks3","workflow":"shrink","title":"Shrink the compressed log: 19155 → 18499","reason":""}');
INSERT INTO "events" VALUES(20,1.79906521385534548754e+09,'run.queued','{"run":"rn27m1qjq0","workflow":"shrink","trigger":"operator"}');
INSERT INTO "events" VALUES(21,1.79906521385624980921e+09,'run.started','{"run":"rn27m1qjq0","workflow":"shrink"}');
INSERT INTO "events" VALUES(22,1.79906521455300903323e+09,'attempt.finished','{"run":"rn27m1qjq0","workflow":"shrink","iteration":0,"status":"baseline","commit":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","metric":18499.0,"delta":null,"description":"baseline","reason":""}');
INSERT INTO "events" VALUES(23,1.7990652145535018444e+09,'run.note','{"run":"rn27m1qjq0","workflow":"shrink","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.68s, at no cost."}');
INSERT INTO "events" VALUES(24,1.799065214555082798e+09,'attempt.started','{"run":"rn27m1qjq0","workflow":"shrink","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(25,1.79906521465369892117e+09,'attempt.finished','{"run":"rn27m1qjq0","workflow":"shrink","iteration":1,"status":"discard","commit":"eb4223cc7af5406789e7cb644e0b1d682f3ab533","metric":18886.0,"delta":387.0,"description":"LENGTH_BITS 6 -> 8","reason":"Worse."}');
INSERT INTO "events" VALUES(26,1.79906521465429091455e+09,'attempt.started','{"run":"rn27m1qjq0","workflow":"shrink","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(27,1.7990652150580236911e+09,'attempt.finished','{"run":"rn27m1qjq0","workflow":"shrink","iteration":2,"status":"keep","commit":"b5e952f4e899f84039e677175c60da4da432211b","metric":18044.0,"delta":-455.0,"description":"MIN_MATCH 4 -> 3","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(28,1.79906521506080794335e+09,'attempt.started','{"run":"rn27m1qjq0","workflow":"shrink","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(29,1.7990652154101941585e+09,'attempt.finished','{"run":"rn27m1qjq0","workflow":"shrink","iteration":3,"status":"keep","commit":"e2c75600e116c22447514ed2c59046a3af31fd74","metric":7311.0,"delta":-10733.0,"description":"OFFSET_BITS 7 -> 10","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(30,1.79906521541291832921e+09,'attempt.started','{"run":"rn27m1qjq0","workflow":"shrink","iteration":4,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(31,1.79906521549422621728e+09,'attempt.finished','{"run":"rn27m1qjq0","workflow":"shrink","iteration":4,"status":"discard","commit":"bcf08eecdac2f202f5e548a5e3030e3993dad427","metric":13226.0,"delta":5915.0,"description":"OFFSET_BITS 10 -> 8","reason":"Worse."}');
INSERT INTO "events" VALUES(32,1.79906521563473796847e+09,'proposal.pending','{"proposal":"p7b9821ac07d","run":"rn27m1qjq0","workflow":"shrink","title":"Shrink the compressed log: 18499 → 7311","reason":""}');
INSERT INTO "events" VALUES(33,1.79906521563676238058e+09,'run.finished','{"run":"rn27m1qjq0","workflow":"shrink","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(34,1.79906521568592667583e+09,'proposal.rejected','{"proposal":"p7b9821ac07d","run":"rn27m1qjq0","workflow":"shrink","title":"Shrink the compressed log: 18499 → 7311","reason":"Too deep a search"}');
INSERT INTO "events" VALUES(35,1.79906521570039057726e+09,'run.queued','{"run":"reyp7thqzz","workflow":"shrink","trigger":"operator"}');
INSERT INTO "events" VALUES(36,1.7990652157010450363e+09,'run.started','{"run":"reyp7thqzz","workflow":"shrink"}');
INSERT INTO "events" VALUES(37,1.79906521588640904429e+09,'attempt.finished','{"run":"reyp7thqzz","workflow":"shrink","iteration":0,"status":"baseline","commit":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","metric":18499.0,"delta":null,"description":"baseline","reason":""}');
INSERT INTO "events" VALUES(38,1.79906521588709211352e+09,'run.note','{"run":"reyp7thqzz","workflow":"shrink","text":"Forecast: up to 4 attempts (1 verify run each) in about 0.54s, at no cost."}');
INSERT INTO "events" VALUES(39,1.7990652158900358677e+09,'attempt.started','{"run":"reyp7thqzz","workflow":"shrink","iteration":1,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(40,1.79906521600229144094e+09,'attempt.finished','{"run":"reyp7thqzz","workflow":"shrink","iteration":1,"status":"discard","commit":"318823ecf789d52d23497c0fd67703cd0bb66669","metric":35828.0,"delta":17329.0,"description":"OFFSET_BITS 7 -> 6","reason":"Worse."}');
INSERT INTO "events" VALUES(41,1.79906521600285482405e+09,'attempt.started','{"run":"reyp7thqzz","workflow":"shrink","iteration":2,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(42,1.79906521609414839744e+09,'attempt.finished','{"run":"reyp7thqzz","workflow":"shrink","iteration":2,"status":"discard","commit":"99c65d286abbf3ec2d010e5bb010397aeeff1976","metric":18499.0,"delta":0.0,"description":"SEARCH_DEPTH 1 -> 4","reason":"No gain."}');
INSERT INTO "events" VALUES(43,1.79906521609470701214e+09,'attempt.started','{"run":"reyp7thqzz","workflow":"shrink","iteration":3,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(44,1.79906521657041120528e+09,'attempt.finished','{"run":"reyp7thqzz","workflow":"shrink","iteration":3,"status":"keep","commit":"5690f63b595d6c2236505ead781ee0f543c0025e","metric":18400.0,"delta":-99.0,"description":"LENGTH_BITS 6 -> 4","reason":"Better; the metric is deterministic."}');
INSERT INTO "events" VALUES(45,1.79906521657196903228e+09,'attempt.started','{"run":"reyp7thqzz","workflow":"shrink","iteration":4,"status":"running","commit":null,"metric":null,"delta":null,"description":"","reason":""}');
INSERT INTO "events" VALUES(46,1.79906521665189719199e+09,'attempt.finished','{"run":"reyp7thqzz","workflow":"shrink","iteration":4,"status":"discard","commit":"126be9c0ad6915dc77279aa5daae41d838e635d9","metric":18400.0,"delta":0.0,"description":"SEARCH_DEPTH 1 -> 2","reason":"No gain."}');
INSERT INTO "events" VALUES(47,1.7990652168158750534e+09,'proposal.pending','{"proposal":"pc93dae0cb70","run":"reyp7thqzz","workflow":"shrink","title":"Shrink the compressed log: 18499 → 18400","reason":""}');
INSERT INTO "events" VALUES(48,1.79906521681826448441e+09,'run.finished','{"run":"reyp7thqzz","workflow":"shrink","stopped":"iterations","text":""}');
INSERT INTO "events" VALUES(49,1.79906521686915922162e+09,'run.queued','{"run":"r5z8dvvnnk","workflow":"scout","trigger":"operator"}');
INSERT INTO "events" VALUES(50,1.79906521686988544461e+09,'run.started','{"run":"r5z8dvvnnk","workflow":"scout"}');
INSERT INTO "events" VALUES(51,1799065216.96849,'run.finished','{"run":"r5z8dvvnnk","workflow":"scout","stopped":"","text":""}');
INSERT INTO "events" VALUES(52,1.79906521696878862379e+09,'run.queued','{"run":"r62t07aq18","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(53,1.79906521697018480297e+09,'run.started','{"run":"r62t07aq18","workflow":"score"}');
INSERT INTO "events" VALUES(54,1.79906521699333667762e+09,'run.queued','{"run":"rvfzngf73p","workflow":"scout","trigger":"operator"}');
INSERT INTO "events" VALUES(55,1.79906521699395036692e+09,'run.started','{"run":"rvfzngf73p","workflow":"scout"}');
INSERT INTO "events" VALUES(56,1.79906521707980322842e+09,'run.finished','{"run":"rvfzngf73p","workflow":"scout","stopped":"","text":""}');
INSERT INTO "events" VALUES(57,1.79906521708020758626e+09,'run.queued','{"run":"r1qyww0jfw","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(58,1.7990652171073112488e+09,'run.queued','{"run":"rtpmssm8e3","workflow":"memo","trigger":"operator"}');
INSERT INTO "events" VALUES(59,1.79906521710849308967e+09,'run.started','{"run":"rtpmssm8e3","workflow":"memo"}');
INSERT INTO "events" VALUES(60,1.79906521711409187313e+09,'run.scored','{"run":"r62t07aq18","workflow":"score","of":"scout","subject":"r5z8dvvnnk","scores":{"Evidence":0.46,"Importance":0.7,"Clarity":1.0}}');
INSERT INTO "events" VALUES(61,1.79906521711437416078e+09,'run.finished','{"run":"r62t07aq18","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(62,1.79906521711576938629e+09,'run.started','{"run":"r1qyww0jfw","workflow":"score"}');
INSERT INTO "events" VALUES(63,1.79906521720309472089e+09,'run.finished','{"run":"rtpmssm8e3","workflow":"memo","stopped":"","text":""}');
INSERT INTO "events" VALUES(64,1.79906521721105957028e+09,'run.scored','{"run":"r1qyww0jfw","workflow":"score","of":"scout","subject":"rvfzngf73p","scores":{"Evidence":0.47,"Importance":0.74,"Clarity":0.99}}');
INSERT INTO "events" VALUES(65,1.79906521721146655081e+09,'run.finished','{"run":"r1qyww0jfw","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(66,1.79906521722946810722e+09,'ticket.recorded','{"ticket":"t468zecd6b","outcome":"success"}');
INSERT INTO "events" VALUES(67,1.79906521723672294622e+09,'ticket.recorded','{"ticket":"tm1j1bedv4","outcome":"success"}');
INSERT INTO "events" VALUES(68,1.79906521725353670121e+09,'ticket.recorded','{"ticket":"t4xkcpwzse","outcome":"success"}');
INSERT INTO "events" VALUES(69,1.79906521726440191263e+09,'ticket.recorded','{"ticket":"tb5yezqedk","outcome":"success"}');
INSERT INTO "events" VALUES(70,1.79906521727602767939e+09,'ticket.recorded','{"ticket":"ty25jh592z","outcome":"success"}');
INSERT INTO "events" VALUES(71,1.79906521728599023816e+09,'ticket.recorded','{"ticket":"tmak6mfm5x","outcome":"success"}');
INSERT INTO "events" VALUES(72,1.7990652172924890518e+09,'run.queued','{"run":"r1fppfbptm","workflow":"links","trigger":"operator"}');
INSERT INTO "events" VALUES(73,1.79906521729314899452e+09,'run.started','{"run":"r1fppfbptm","workflow":"links"}');
INSERT INTO "events" VALUES(74,1.79906521733150982856e+09,'run.failed','{"run":"r1fppfbptm","workflow":"links","stopped":"error","text":"The command exited with 1. Its output ends: cat: docs/links.txt: No such file or directory"}');
INSERT INTO "events" VALUES(75,1.79906521741457509997e+09,'run.queued','{"run":"r7gas000pv","workflow":"faults","trigger":"operator"}');
INSERT INTO "events" VALUES(76,1.79906521741603732107e+09,'run.started','{"run":"r7gas000pv","workflow":"faults"}');
INSERT INTO "events" VALUES(77,1.79906521748804163938e+09,'proposal.shadow','{"proposal":"pda28c56ceda","run":"r7gas000pv","workflow":"faults","title":"cat: *: No such file or directory","reason":""}');
INSERT INTO "events" VALUES(78,1.79906521748878550528e+09,'run.finished','{"run":"r7gas000pv","workflow":"faults","stopped":"","text":""}');
INSERT INTO "events" VALUES(79,1.79906521754241919522e+09,'run.queued','{"run":"rmh8mnd8ex","workflow":"breed","trigger":"operator"}');
INSERT INTO "events" VALUES(80,1.79906521754339742661e+09,'run.started','{"run":"rmh8mnd8ex","workflow":"breed"}');
INSERT INTO "events" VALUES(81,1.79906521756835055354e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"It has 112 fixtures: 67 open and 45 sealed."}');
INSERT INTO "events" VALUES(82,1.79906521756851983063e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"max_calls = 120 allows about 4 variants, and then the sealed test."}');
INSERT INTO "events" VALUES(83,1.79906521847631049155e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"v2ed864050 won     Send messages about export to feature"}');
INSERT INTO "events" VALUES(84,1.799065218871099472e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"vbe1708e2c won     Send messages about timeout to bug"}');
INSERT INTO "events" VALUES(85,1.79906521949114394189e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"vd246ef720 won     Send messages about parcel to shipping"}');
INSERT INTO "events" VALUES(86,1.7990652199422461987e+09,'run.note','{"run":"rmh8mnd8ex","workflow":"breed","text":"va539d4897 won     Send messages about invoice to billing"}');
INSERT INTO "events" VALUES(87,1.79906522138700342185e+09,'proposal.pending','{"proposal":"pc93d7350e89","run":"rmh8mnd8ex","workflow":"breed","title":"New champion for prompts/triage.md: 28% to 72%","reason":""}');
INSERT INTO "events" VALUES(88,1.79906522138922238349e+09,'run.finished','{"run":"rmh8mnd8ex","workflow":"breed","stopped":"budget","text":""}');
INSERT INTO "events" VALUES(89,1.79906522140267682071e+09,'run.queued','{"run":"rv5t2363nx","workflow":"cheaper","trigger":"operator"}');
INSERT INTO "events" VALUES(90,1.79906522140371561051e+09,'run.started','{"run":"rv5t2363nx","workflow":"cheaper"}');
INSERT INTO "events" VALUES(91,1.79906522509582948686e+09,'proposal.shadow','{"proposal":"p24f9f28afe3","run":"rv5t2363nx","workflow":"cheaper","title":"Use small for triage, in place of large","reason":""}');
INSERT INTO "events" VALUES(92,1.79906522509681463242e+09,'run.finished','{"run":"rv5t2363nx","workflow":"cheaper","stopped":"","text":""}');
INSERT INTO "events" VALUES(93,1.79906522517066621777e+09,'run.queued','{"run":"rkvqde6wk8","workflow":"retro","trigger":"operator"}');
INSERT INTO "events" VALUES(94,1.7990652251714015007e+09,'run.started','{"run":"rkvqde6wk8","workflow":"retro"}');
INSERT INTO "events" VALUES(95,1.79906522528097438814e+09,'proposal.pending','{"proposal":"pc8dff939e9b","run":"rkvqde6wk8","workflow":"retro","title":"Mend SETUP.md","reason":""}');
INSERT INTO "events" VALUES(96,1.79906522528286552426e+09,'proposal.shadow','{"proposal":"p5864ab0ec98","run":"rkvqde6wk8","workflow":"retro","title":"Split the upkeep prompt into one for code and one for docs","reason":""}');
INSERT INTO "events" VALUES(97,1.79906522528636264798e+09,'run.finished','{"run":"rkvqde6wk8","workflow":"retro","stopped":"","text":""}');
INSERT INTO "events" VALUES(98,1.79906522538950252535e+09,'run.queued','{"run":"rm24ycfcaq","workflow":"nightly","trigger":"operator"}');
INSERT INTO "events" VALUES(99,1.79906522539089775087e+09,'run.started','{"run":"rm24ycfcaq","workflow":"nightly"}');
INSERT INTO "events" VALUES(100,1.79906522539126563072e+09,'run.queued','{"run":"rbc07f17vt","workflow":"scout","trigger":"chain"}');
INSERT INTO "events" VALUES(101,1.79906522539144325253e+09,'run.started','{"run":"rbc07f17vt","workflow":"scout"}');
INSERT INTO "events" VALUES(102,1.79906522544936299328e+09,'run.finished','{"run":"rbc07f17vt","workflow":"scout","stopped":"","text":""}');
INSERT INTO "events" VALUES(103,1.79906522544974923133e+09,'run.queued','{"run":"rvh4f37hk0","workflow":"score","trigger":"after"}');
INSERT INTO "events" VALUES(104,1.79906522545151042937e+09,'run.started','{"run":"rvh4f37hk0","workflow":"score"}');
INSERT INTO "events" VALUES(105,1.799065225451997757e+09,'run.queued','{"run":"rgp6pwtvmt","workflow":"publish","trigger":"chain"}');
INSERT INTO "events" VALUES(106,1799065225.45334,'proposal.pending','{"proposal":"pwc2by35aq","run":"rgp6pwtvmt","workflow":"publish","title":"Start publish","reason":""}');
INSERT INTO "events" VALUES(107,1.79906522545484089852e+09,'run.waiting','{"run":"rm24ycfcaq","workflow":"nightly","text":"for the decision on pwc2by35aq","gate":"pwc2by35aq"}');
INSERT INTO "events" VALUES(108,1.79906522552741289142e+09,'run.scored','{"run":"rvh4f37hk0","workflow":"score","of":"scout","subject":"rbc07f17vt","scores":{"Evidence":0.45,"Importance":0.82,"Clarity":0.82}}');
INSERT INTO "events" VALUES(109,1.79906522552763962746e+09,'run.finished','{"run":"rvh4f37hk0","workflow":"score","stopped":"","text":""}');
INSERT INTO "events" VALUES(110,1.79906522574615287783e+09,'engine.stopped','{}');
CREATE TABLE facts (key TEXT PRIMARY KEY, value BLOB NOT NULL);
INSERT INTO "facts" VALUES('config',X'2223205468652070726F6A656374206F66207468652070696374757265732E206D616B652E7079206164647320746865206167656E74732C20776869636820617265207468652073637269707473206F66207374616E645F696E2E70792E5C6E5C6E5B776F726B666C6F77732E73706565645D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C224D616B6520746865206C6F67207265706F7274206661737465725C225C6E73636F7065203D205B5C227265706F72742E70795C225D5C6E766572696679203D205C22707974686F6E332074696D655F7265706F72742E70795C225C6E6775617264203D205C22707974686F6E33202D6D20756E697474657374202D7120746573745F7265706F72745C225C6E646972656374696F6E203D205C226C6F7765725C225C6E6167656E74203D205C22636F6465725C225C6E70726F6772616D203D2066616C73655C6E5C6E5B776F726B666C6F77732E736872696E6B5D5C6E6B696E64203D205C226F7074696D697A655C225C6E676F616C203D205C22536872696E6B2074686520636F6D70726573736564206C6F675C225C6E73636F7065203D205B5C2273717565657A652E70795C225D5C6E766572696679203D205C22707974686F6E332062656E63682E70795C225C6E6775617264203D205C22707974686F6E33202D6D20756E697474657374202D7120746573745F73717565657A655C225C6E646972656374696F6E203D205C226C6F7765725C225C6E6167656E74203D205C2274756E655C225C6E697465726174696F6E73203D2032305C6E5C6E5B776F726B666C6F77732E73636F75745D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C2273636F75745C225C6E70726F6D7074203D205C225265706F72742077686174206D6F7374206E6565647320617474656E74696F6E2E5C225C6E6F6E203D205B7B2063726F6E203D205C22302036202A202A202A5C22207D5D5C6E5C6E5B776F726B666C6F77732E73636F72655D5C6E6B696E64203D205C226576616C756174655C225C6E6F66203D205C2273636F75745C225C6E6167656E74203D205C226A756467655C225C6E5C6E5B776F726B666C6F77732E7472696167655D5C6E6B696E64203D205C227461736B5C225C6E6167656E74203D205C226C617267655C225C6E70726F6D7074203D205C227B7B696E7075747D7D5C225C6E70726F6772616D203D2066616C73655C6E5C6E5B776F726B666C6F77732E62726565645D5C6E6B696E64203D205C226172656E615C225C6E70726F6D70745F66696C65203D205C2270726F6D7074732F7472696167652E6D645C225C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E6167656E74203D205C22636C61737369666965725C225C6E6D757461746F72203D205C226D757461746F725C225C6E6D61785F63616C6C73203D203132305C6E776F726B657273203D20325C6E5C6E5B776F726B666C6F77732E636865617065725D5C6E6B696E64203D205C22636F73745C225C6E6F66203D205B5C227472696167655C225D5C6E6669787475726573203D205C2266697874757265732E6A736F6E6C5C225C6E63616E64696461746573203D205B5C22736D616C6C5C222C205C22636C61737369666965725C225D5C6E6D617267696E203D20302E315C6E776F726B657273203D20325C6E5C6E5B776F726B666C6F77732E726574726F5D5C6E6B696E64203D205C227265766965775C225C6E6167656E74203D205C2272657669657765725C225C6E726F7574696E67203D205C2270726F6D7074732F726F7574696E672E6A736F6E5C225C6E65766572795F72756E73203D203430305C6E5C6E5B776F726B666C6F77732E6C696E6B735D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C2263617420646F63732F6C696E6B732E7478745C225C6E5C6E5B776F726B666C6F77732E7075626C6973685D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C227763202D775C225C6E617070726F76616C203D20747275655C6E5C6E5B776F726B666C6F77732E6E696768746C795D5C6E6B696E64203D205C22636861696E5C225C6E7374657073203D205B5C2273636F75745C222C205C227075626C6973685C222C205C226C696E6B735C225D5C6E706173735F6F7574707574203D20747275655C6E5B6167656E74732E636F6465725D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E707920636F6465725C225C6E7072696365203D207B20696E707574203D2031352C206F7574707574203D203735207D5C6E5B6167656E74732E73636F75745D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E70792073636F75745C225C6E7072696365203D207B20696E707574203D2031352C206F7574707574203D203735207D5C6E5B6167656E74732E6A756467655D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E7079206A756467655C225C6E7072696365203D207B20696E707574203D20332C206F7574707574203D203135207D5C6E5B6167656E74732E6C617267655D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E7079206578706572745C225C6E7072696365203D207B20696E707574203D2031352C206F7574707574203D203735207D5C6E5B6167656E74732E736D616C6C5D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E7079206578706572745C225C6E7072696365203D207B20696E707574203D20312C206F7574707574203D2035207D5C6E5B6167656E74732E636C61737369666965725D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E707920636C61737369666965725C225C6E7072696365203D207B20696E707574203D20302E352C206F7574707574203D2032207D5C6E5B6167656E74732E6D757461746F725D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E7079206D757461746F725C225C6E7072696365203D207B20696E707574203D2031352C206F7574707574203D203735207D5C6E5B6167656E74732E72657669657765725D5C6E636F6D6D616E64203D205C22707974686F6E33202D53207374616E645F696E2E70792072657669657765725C225C6E7072696365203D207B20696E707574203D2031352C206F7574707574203D203735207D5C6E5C6E5B776F726B666C6F77732E6661756C74735D5C6E6B696E64203D205C22627567735C225C6E6167656E74203D205C226563686F204974206973206D697373696E672E5C225C6E5B776F726B666C6F77732E6D656D6F5D5C6E6B696E64203D205C227461736B5C225C6E72756E203D205C226563686F2078203E3E206D656D6F72793B206563686F20C3A9203E206F75743B206361745C225C6E7374617465203D205B5C226D656D6F72795C225D5C6E6F757470757473203D205B5C226F75745C225D5C6E22');
INSERT INTO "facts" VALUES('trigger:scout:0 6 * * *',X'7B2274696D65223A313739393132383830302E307D');
INSERT INTO "facts" VALUES('expired',X'313739393036353231332E36393533323638');
INSERT INTO "facts" VALUES('calibration:shrink',X'7B226B6579223A2237306262323762393436656634646437222C226E6F697365223A7B2276616C756573223A5B2D31383439392E302C2D31383439392E302C2D31383439392E302C2D31383439392E302C2D31383439392E305D7D7D');
INSERT INTO "facts" VALUES('ledger',X'22737065656422');
INSERT INTO "facts" VALUES('direction:shrink',X'226C6F77657222');
INSERT INTO "facts" VALUES('state:memo',X'227274706D73736D38653322');
INSERT INTO "facts" VALUES('sealed:breed',X'7B2230303931323337333634666132353130223A66616C73652C2230373832393965396364333039313361223A747275652C2230383366393663306638356665663433223A66616C73652C2230613465323335393864343464613432223A747275652C2230623933303934353434363531323466223A66616C73652C2230636238653630316661323762663430223A66616C73652C2230666633353166323366346234323231223A747275652C2231313031326461383232393936613331223A66616C73652C2231363932663538356165333139626537223A747275652C2231623230346565303134633436323864223A66616C73652C2231623865376234383036653165306638223A66616C73652C2231633930623839633431333463396637223A747275652C2231643462376464383032353237326166223A66616C73652C2231646330653135313339336335623538223A747275652C2231656239643863373033393566333263223A66616C73652C2231663131376633353636366139373630223A66616C73652C2231663965623436336332383330346264223A747275652C2232326662653962633430356233356532223A66616C73652C2232343933336233636635626564316465223A747275652C2232653533383738383764336131653434223A66616C73652C2232663736623464303163656433666339223A66616C73652C2232666338333933383262303431663062223A747275652C2233303934643936653564643130306136223A66616C73652C2233326136306630653238303864386432223A747275652C2233353438666666656638633065633965223A66616C73652C2233353937613262313863353233656330223A66616C73652C2233366661303634336437626661613461223A747275652C2233653030323864646665333764636339223A66616C73652C2234323639326163303033646135643431223A747275652C2234326131316263313233643236663966223A66616C73652C2234383162363866653133616536343738223A66616C73652C2234616566666636356334303235613762223A747275652C2234666662643034643035323365653031223A66616C73652C2235303231643032383035386432303337223A747275652C2235336362623436666234643338373030223A66616C73652C2235343538343238373536323633363964223A66616C73652C2235373365623430353331373961353562223A747275652C2235626530306233643463316264646439223A66616C73652C2235653966643464633061356337633332223A747275652C2235663963626266646439366437373063223A66616C73652C2236313436333539346634636466643066223A66616C73652C2236316135303631353862376261663830223A747275652C2236323365373630383737666566366466223A66616C73652C2236353662306236666265323966353733223A747275652C2236396435663030363135356431373930223A66616C73652C2236616231303431663132363830613064223A66616C73652C2236633032323930626162653736346161223A747275652C2236656233323965373163666334646230223A66616C73652C2236663532383035386566306230326331223A747275652C2237313065633731663636666536396566223A66616C73652C2237323765363438623962626637386333223A66616C73652C2237323837303565636335373730643837223A747275652C2237326438646132623563306463373062223A66616C73652C2237343335366436383966303139623932223A747275652C2237383436613530393937646137653330223A66616C73652C2237396338643464386537313334643839223A66616C73652C2237643764613166663238346466666635223A747275652C2237663739306564643663363634313834223A66616C73652C2238303063396632383531653737333336223A747275652C2238303561643537613066383536633736223A66616C73652C2238306363376435663832383137663937223A66616C73652C2238313336353430383163363839633261223A747275652C2238326134663134366635303238306165223A66616C73652C2238326266356130303539316339306335223A747275652C2238343866356264636430633837383963223A66616C73652C2238346636353766346230613537633534223A66616C73652C2238353832323335383232366434383539223A747275652C2238366430366563623266333566383465223A66616C73652C2238366636383863393635653063383338223A747275652C2238376366383463616131613736306262223A66616C73652C2238616531623763393432386265353338223A66616C73652C2238633634643335323164303964376664223A747275652C2238663065666635386166376638303266223A66616C73652C2239316666616364343032356361393834223A747275652C2239336431646530383461663939393662223A66616C73652C2239343536613334346166376438316434223A66616C73652C2239343561623663353461653563373531223A747275652C2239386235653332346539386133343563223A66616C73652C2239646337333236366666613430346462223A747275652C2261313630323238646337636630666239223A66616C73652C2261316639613631313536343533653665223A66616C73652C2261343134343866386164646565386435223A747275652C2261363263363031373739623333376232223A66616C73652C2261393566633961623734336437366631223A747275652C2261613333623330396533306136376464223A66616C73652C2262376461323263643832373637623536223A66616C73652C2262626530326239353834643165636562223A747275652C2262633336346134656237313463626663223A66616C73652C2262663861653661363564613939346438223A747275652C2263353233313236613637666634636665223A66616C73652C2263373761363037313766653062326566223A66616C73652C2263613931316662646631666335663261223A747275652C2263616331343064393233353734663634223A66616C73652C2263653732366563656237643835626638223A747275652C2263666339623534373361303162383364223A66616C73652C2264303962646237313939636139336136223A66616C73652C2264323436303936626139303565376233223A747275652C2264323634333766663437623531396562223A66616C73652C2264353635326331376138306330336662223A747275652C2264396362663337323437643866663837223A66616C73652C2264616530636331376465363432313737223A66616C73652C2264636431636538383665353063666636223A747275652C2265336135616231653831643339663134223A66616C73652C2265373337316637633036613861313937223A747275652C2265623830383935343037353464616562223A66616C73652C2265653165353764343438653836356436223A66616C73652C2265656435393961393533643362363637223A747275652C2265663764323338386663383331303762223A66616C73652C2266326237383233643931643738616662223A747275652C2266326638386330323966633263636263223A66616C73652C2266616633333736646265653437653663223A66616C73652C2266653933393935613039376238383035223A747275657D');
INSERT INTO "facts" VALUES('incumbent:breed',X'22536179207768696368207465616D2073686F756C64206765742074686973206D6573736167652C20696E206F6E6520776F72642E5C6E496620746865206D657373616765206D656E74696F6E7320726566756E642C20616E737765722062696C6C696E672E5C6E496620746865206D657373616765206D656E74696F6E732070617373776F72642C20616E73776572206163636F756E742E5C6E22');
INSERT INTO "facts" VALUES('experiments.md',X'223636376537626430346265323236386122');
INSERT INTO "facts" VALUES('notified',X'313036');
INSERT INTO "facts" VALUES('proposal-files',X'7B2270726F706F73616C732F323032372D30312D30342D6D656E642D73657475702D6D642E6D64223A22313739393036353232353238313733323839333A363630222C2270726F706F73616C732F323032372D30312D30342D736872696E6B2D7468652D636F6D707265737365642D6C6F672D31383439392D31383430302E6D64223A22313739393036353231363831363938383331343A393135222C2270726F706F73616C732F323032372D30312D30342D736872696E6B2D7468652D636F6D707265737365642D6C6F672D31393135352D31383439392E6D64223A22313739393036353231333833383931373339373A31303537222C2270726F706F73616C732F323032372D30312D30342D6E65772D6368616D70696F6E2D666F722D70726F6D7074732D7472696167652D6D642D32382D746F2E6D64223A22313739393036353232313338373931343135383A31313236222C2270726F706F73616C732F323032372D30312D30342D736872696E6B2D7468652D636F6D707265737365642D6C6F672D31383439392D373331312E6D64223A22313739393036353231353638363731303133383A31303639222C2270726F706F73616C732F323032372D30312D30342D73746172742D7075626C6973682E6D64223A22313739393036353232353435373332303238383A323638227D');
CREATE TABLE judgings (
    id TEXT PRIMARY KEY, evaluator TEXT NOT NULL, done INTEGER NOT NULL, failures INTEGER NOT NULL
);
INSERT INTO "judgings" VALUES('score:r5z8dvvnnk','score',1,0);
INSERT INTO "judgings" VALUES('score:rvfzngf73p','score',1,0);
INSERT INTO "judgings" VALUES('score:rbc07f17vt','score',1,0);
CREATE TABLE merges (
    id TEXT PRIMARY KEY, fate TEXT NOT NULL, noticed REAL NOT NULL, time REAL NOT NULL,
    base TEXT NOT NULL, "commit" TEXT NOT NULL, survival REAL, settled INTEGER NOT NULL
);
INSERT INTO "merges" VALUES('tm1j1bedv4','open',0.0,0.0,'','',NULL,0);
INSERT INTO "merges" VALUES('t4xkcpwzse','open',0.0,0.0,'','',NULL,0);
INSERT INTO "merges" VALUES('tb5yezqedk','open',0.0,0.0,'','',NULL,0);
INSERT INTO "merges" VALUES('ty25jh592z','open',0.0,0.0,'','',NULL,0);
INSERT INTO "merges" VALUES('tmak6mfm5x','open',0.0,0.0,'','',NULL,0);
CREATE TABLE probes (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, task TEXT NOT NULL, own TEXT NOT NULL, candidate TEXT NOT NULL,
    setup TEXT NOT NULL, created REAL NOT NULL, updated REAL NOT NULL, duel TEXT NOT NULL,
    verdict TEXT NOT NULL, proposal TEXT
);
INSERT INTO "probes" VALUES('3fe4a8c8a66baedb','cheaper','triage','large','small','f0820666f193cf23',1.79906522140787577621e+09,1.79906522140787577621e+09,'{"old":{"quality":1.0,"cost_usd":0.00219},"new":{"quality":1.0,"cost_usd":0.000146},"comparison":{"verdict":"better","gain":0.0,"low":-0.09889411926269531,"high":0.09889411926269531,"n":57,"needed":null,"value":null},"gains":{"00985c4a054fb9f3":0.0,"0159fb304b923814":0.0,"040eaee04f73aba2":0.0,"0485ae9da8029a4f":0.0,"06a76573c1bd7261":0.0,"09c7b9fe295da077":0.0,"0a6cbcb34b001f8f":0.0,"0d9ff17c76a1cd75":0.0,"1803b7b862b6cbd3":0.0,"1896866a3d6e28d9":0.0,"18d1724458a49091":0.0,"1c93a9e4c104b81e":0.0,"1d1de8a726c408a2":0.0,"1df3b175965e4cf6":0.0,"1f37b5faa53b2b51":0.0,"20163ff817457bab":0.0,"2250f7842ef10f8a":0.0,"25477450a58fc5d5":0.0,"260ad665392c83a7":0.0,"263c9a6c21ba60b7":0.0,"27a8e7d5b46723c9":0.0,"27b73d05d95e5c70":0.0,"2890f7c1ca8c3d9a":0.0,"28e8c38f632f32f3":0.0,"291dc3170062e93a":0.0,"2b53d4f462b6cbce":0.0,"2bc8e47e486e64bd":0.0,"2c8787620ff30e26":0.0,"2f00e1cefc9809d0":0.0,"330005acfb6e6497":0.0,"364ee49ea5c16948":0.0,"376e40cf3d386eb6":0.0,"3bd529ef44c58f23":0.0,"3d677592473ee34b":0.0,"4039f4e4f9ba161d":0.0,"415119afc9609d63":0.0,"465b4c6dfddcebe9":0.0,"48e86f0bdf974b67":0.0,"4aa145965785d2d0":0.0,"4b3340dffab83dde":0.0,"4e5a750437c12662":0.0,"50cf8c4f12daaca1":0.0,"5167d9d07bcfeac2":0.0,"56cc63f055c263e0":0.0,"59ae492cecec0405":0.0,"5ac31bc9fa9730d5":0.0,"5bccb366a3838732":0.0,"5bfffd2c20e691e4":0.0,"64184a09f63ddd35":0.0,"64f44610c1edd733":0.0,"65abf656c2653456":0.0,"6c8f7df77b74bc31":0.0,"77059a4d9d156cb1":0.0,"77cc5510a6832b8c":0.0,"7ccf4c0da9e6ce93":0.0,"7d97ff0be2cf29b4":0.0,"7f8743dcb7036544":0.0}}','meets the bar','p24f9f28afe3');
INSERT INTO "probes" VALUES('0e4f19cac6e93052','cheaper','triage','large','classifier','be99f6ef4db79101',1.79906522470437550548e+09,1.79906522470437550548e+09,'{"old":{"quality":1.0,"cost_usd":0.00219},"new":{"quality":0.0,"cost_usd":0.000063},"comparison":{"verdict":"worse","gain":-1.0,"low":-1,"high":-0.12731361389160156,"n":10,"needed":null,"value":null},"gains":{"00985c4a054fb9f3":-1.0,"0159fb304b923814":-1.0,"040eaee04f73aba2":-1.0,"0485ae9da8029a4f":-1.0,"06a76573c1bd7261":-1.0,"09c7b9fe295da077":-1.0,"0a6cbcb34b001f8f":-1.0,"0d9ff17c76a1cd75":-1.0,"1803b7b862b6cbd3":-1.0,"1896866a3d6e28d9":-1.0}}','below the bar',NULL);
CREATE TABLE proposals (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT, key TEXT NOT NULL, status TEXT NOT NULL,
    title TEXT NOT NULL, body TEXT NOT NULL, rationale TEXT NOT NULL, sealed TEXT NOT NULL, flags TEXT NOT NULL,
    effect TEXT, measure TEXT, created REAL NOT NULL, decided REAL, reason TEXT NOT NULL,
    successor TEXT, landing TEXT, intent TEXT, url TEXT NOT NULL, finding TEXT,
    file TEXT NOT NULL, mirrored INTEGER NOT NULL
);
INSERT INTO "proposals" VALUES('p93a3412e308','shrink','r4j2c91ks3','keeps','applied','Shrink the compressed log: 19155 → 18499','- Measured afresh: 19155 → 18499 (-3.4%).
- Metric: `python3 bench.py`, lower is better.
- Guard: `python3 -m unittest -q test_squeeze` passed on each keep.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run r4j2c91ks3 kept 2 of 5 attempts: 1 file, +2 -2.

1. LENGTH_BITS 3 -> 6 (-626). Better; the metric is deterministic.
2. MIN_MATCH 6 -> 4 (-30). Better; the metric is deterministic.','','','[]','{"type":"patch","base":"cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7","tip":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","branch":"refs/heads/main","check":"python3 -m unittest -q test_squeeze","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}','{"kind":"metric","data":{"metric":{"command":"python3 bench.py","name":"","sign":-1,"hidden":false},"changes":["436987b93db5116e","330b25468b20f5af"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 19155 → 18499 (-3.4%)."}}',1.79906521368789958951e+09,1.799065213837126255e+09,'',NULL,'{"branch":"refs/heads/main","before":"cdc4ad88d6ee9bba3ceecc8e259bac3ec4c0e3a7","after":"0e69d56b4ed7292f4507a96eff32475fd0022bf5"}',NULL,'','{"outcome":"helped","text":"It landed exactly as it was measured: 19155 → 18499 (-3.4%)."}','proposals/2027-01-04-shrink-the-compressed-log-19155-18499.md',1);
INSERT INTO "proposals" VALUES('p7b9821ac07d','shrink','rn27m1qjq0','keeps','rejected','Shrink the compressed log: 18499 → 7311','- Measured afresh: 18499 → 7311 (-60.5%).
- Metric: `python3 bench.py`, lower is better.
- Guard: `python3 -m unittest -q test_squeeze` passed on each keep.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run rn27m1qjq0 kept 2 of 4 attempts: 1 file, +2 -2.

1. MIN_MATCH 4 -> 3 (-455). Better; the metric is deterministic.
2. OFFSET_BITS 7 -> 10 (-10733). Better; the metric is deterministic.','','','[]','{"type":"patch","base":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","tip":"e2c75600e116c22447514ed2c59046a3af31fd74","branch":"refs/heads/main","check":"python3 -m unittest -q test_squeeze","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}','{"kind":"metric","data":{"metric":{"command":"python3 bench.py","name":"","sign":-1,"hidden":false},"changes":["c5eff8213dc7c971","b235a600d62539cc"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 18499 → 7311 (-60.5%)."}}',1.79906521563319492336e+09,1.79906521568580579761e+09,'Too deep a search',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-shrink-the-compressed-log-18499-7311.md',1);
INSERT INTO "proposals" VALUES('pc93dae0cb70','shrink','reyp7thqzz','keeps','pending','Shrink the compressed log: 18499 → 18400','- Measured afresh: 18499 → 18400 (-0.5%).
- Metric: `python3 bench.py`, lower is better.
- Guard: `python3 -m unittest -q test_squeeze` passed on each keep.
- No holdout has confirmed it.
- Seeds were not varied: nothing reads JUMAR_SEED.
- Run reyp7thqzz kept 1 of 4 attempts: 1 file, +1 -1.

1. LENGTH_BITS 6 -> 4 (-99). Better; the metric is deterministic.','','','[]','{"type":"patch","base":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","tip":"5690f63b595d6c2236505ead781ee0f543c0025e","branch":"refs/heads/main","check":"python3 -m unittest -q test_squeeze","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}','{"kind":"metric","data":{"metric":{"command":"python3 bench.py","name":"","sign":-1,"hidden":false},"changes":["13111eed82a3dcfb"]},"known":{"outcome":"helped","text":"It landed exactly as it was measured: 18499 → 18400 (-0.5%)."}}',1799065216.8139,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-shrink-the-compressed-log-18499-18400.md',1);
INSERT INTO "proposals" VALUES('pda28c56ceda','faults','r7gas000pv','cat * No such file or directory @ ','shadow','cat: *: No such file or directory','Seen 1 time.','','','[]','{"type":"issue","repo":"","title":"cat: *: No such file or directory","body":"Seen 1 time.\n\n```\n1 in runs of links\n```\n\n## One of them\n\n```\nThe command exited with 1. Its output ends:\ncat: docs/links.txt: No such file or directory\n```\n\n## Analysis, by a model\n\nIt is missing.\n\n<!-- jumar:e6bfddb3926b74fc -->\n","marker":"<!-- jumar:e6bfddb3926b74fc -->","labels":[]}',NULL,1.79906521748791432381e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1);
INSERT INTO "proposals" VALUES('pc93d7350e89','breed','rmh8mnd8ex','champion','pending','New champion for prompts/triage.md: 28% to 72%','Sealed test: 72.2% against 27.8% on 18 fixtures (+44.4 points; 90% interval +4.1 to +76.3). The gain is proven.

On the open fixtures, which it was bred on, it scores 100.0% against 20.0%. A call takes about 88 tokens against 40.','Variant va539d4897 came of 4 steps:

- Send messages about export to feature
- Send messages about timeout to bug
- Send messages about parcel to shipping
- Send messages about invoice to billing','','[]','{"type":"patch","base":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","tip":"58092dd1ff06531b18adaf9d0f15a182541d50d3","branch":"refs/heads/main","check":"","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":""}}','{"kind":"fixtures","data":{"tasks":[],"old":{"agent":"classifier","system":"Say which team should get this message, in one word.\nIf the message mentions refund, answer billing.\nIf the message mentions password, answer account.\n","template":""},"new":{"agent":"classifier","system":"Say which team should get this message, in one word.\nIf the message mentions refund, answer billing.\nIf the message mentions password, answer account.\nIf the message mentions export, answer feature.\nIf the message mentions timeout, answer bug.\nIf the message mentions parcel, answer shipping.\nIf the message mentions invoice, answer billing.\n","template":""},"margin":0},"known":null}',1.79906522138331151005e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-new-champion-for-prompts-triage-md-28-to.md',1);
INSERT INTO "proposals" VALUES('p24f9f28afe3','cheaper','rv5t2363nx','triage.agent','shadow','Use small for triage, in place of large','small scores 100.0% against 100.0% on 57 fixtures (+0.0 points; 95% interval -9.9 to +9.9). A loss of 10 points or more is ruled out.

A call costs $0.0001 against $0.0022, which saves $0.0020.','This sets `triage.agent` in task-profiles.json, and `jumar undo` takes it back.','','[]','{"type":"patch","base":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","tip":"eb41553eedfaff0b322ccb76415bf2c8d69cb287","branch":"refs/heads/main","check":"","checked":true,"rules":{"scope":["**"],"protect":[],"named":[],"tests":false,"amends":"task-profiles.json"}}','{"kind":"fixtures","data":{"tasks":["triage"],"old":{"agent":"large","system":"Prefer the standard library. Keep each change small enough to review in a minute.","template":"{{input}}"},"new":{"agent":"small","system":"Prefer the standard library. Keep each change small enough to review in a minute.","template":"{{input}}"},"margin":-0.1},"known":null}',1.7990652250926334858e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1);
INSERT INTO "proposals" VALUES('pc8dff939e9b','retro','rkvqde6wk8','fix:SETUP.md','pending','Mend SETUP.md','Friction in SETUP.md: 6 of the 6 runs that read it, 100% (39% to 100%). Stale.','Name the command that really runs the tests
There is no Makefile, and runs lose time looking for one.
Recommend (success of upkeep): Split the upkeep prompt into one for code and one for docs','','[]','{"type":"patch","base":"0e69d56b4ed7292f4507a96eff32475fd0022bf5","tip":"cac66b362681792a9568593b805222cd265b794f","branch":"refs/heads/main","check":"","checked":true,"rules":{"scope":["/SETUP.md","/prompts/upkeep-1.md","/prompts/upkeep-2.md","/prompts/routing.json","/prompts/*.md","/prompts/*.md"],"protect":["/goals.md"],"named":[],"tests":false,"amends":""}}','{"kind":"outcomes","data":{"routing":"prompts/routing.json","what":"friction","subject":"SETUP.md"},"known":null}',1.79906522527830863003e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-mend-setup-md.md',1);
INSERT INTO "proposals" VALUES('p5864ab0ec98','retro','rkvqde6wk8','backlog:816fe7752fe830d8','shadow','Split the upkeep prompt into one for code and one for docs','Split the upkeep prompt into one for code and one for docs

It should move the success of upkeep.','','','[]',NULL,'{"kind":"outcomes","data":{"routing":"prompts/routing.json","what":"success","subject":"upkeep"},"known":null}',1.79906522528277778628e+09,NULL,'',NULL,NULL,NULL,'',NULL,'',1);
INSERT INTO "proposals" VALUES('pwc2by35aq','publish','rgp6pwtvmt','','pending','Start publish','Run rgp6pwtvmt was queued by: chain. Its input:

```
report.py parses each line several times, and squeeze.py has no test for empty input.
```','','','[]','{"type":"start","run_id":"rgp6pwtvmt"}',NULL,1.79906522545324277879e+09,NULL,'',NULL,NULL,NULL,'',NULL,'proposals/2027-01-04-start-publish.md',1);
CREATE TABLE records (id TEXT PRIMARY KEY, time REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "records" VALUES('t468zecd6b',1.79906521722940421106e+09,'{"ticket":"t468zecd6b","outcome":"success","pr":null,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
INSERT INTO "records" VALUES('tm1j1bedv4',1799065217.23646,'{"ticket":"tm1j1bedv4","outcome":"success","pr":1,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
INSERT INTO "records" VALUES('t4xkcpwzse',1.79906521725345301633e+09,'{"ticket":"t4xkcpwzse","outcome":"success","pr":2,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
INSERT INTO "records" VALUES('tb5yezqedk',1.79906521726429533955e+09,'{"ticket":"tb5yezqedk","outcome":"success","pr":3,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
INSERT INTO "records" VALUES('ty25jh592z',1.79906521727592945102e+09,'{"ticket":"ty25jh592z","outcome":"success","pr":4,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
INSERT INTO "records" VALUES('tmak6mfm5x',1.79906521728590416912e+09,'{"ticket":"tmak6mfm5x","outcome":"success","pr":5,"errors":[],"integrity":[],"friction":[{"file":"SETUP.md","note":"Stale."}],"deviations":[],"cost_usd":null,"read":["SETUP.md"]}');
CREATE TABLE requests (id TEXT PRIMARY KEY, time REAL NOT NULL, action TEXT NOT NULL, answer TEXT);
CREATE TABLE runs (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, kind TEXT NOT NULL, status TEXT NOT NULL,
    trigger TEXT NOT NULL, event TEXT NOT NULL, options TEXT NOT NULL, versions TEXT NOT NULL,
    created REAL NOT NULL, started REAL, finished REAL,
    note TEXT NOT NULL, error TEXT NOT NULL, stopped TEXT NOT NULL, flags TEXT NOT NULL,
    cost REAL NOT NULL, unpriced_calls INTEGER NOT NULL, unpriced_tokens INTEGER NOT NULL,
    proposal TEXT, chain TEXT, summary TEXT NOT NULL
);
INSERT INTO "runs" VALUES('r4j2c91ks3','shrink','optimize','finished','operator','{}','{"iterations":5}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906521153430056575e+09,1.79906521155693960192e+09,1.79906521369306206703e+09,'','','iterations','[]',0.0,0,0,'p93a3412e308',NULL,'{"direction":"lower","terms":"(''python3 bench.py'', '''', -1, 0, ''auto'')","baseline":19155.0,"best":18499.0,"attempts":5,"kept":2,"branch":"jumar/shrink"}');
INSERT INTO "runs" VALUES('rn27m1qjq0','shrink','optimize','finished','operator','{}','{"iterations":4}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906521385527062417e+09,1.79906521385621714589e+09,1.79906521563670158386e+09,'','','iterations','[]',0.0,0,0,'p7b9821ac07d',NULL,'{"direction":"lower","terms":"(''python3 bench.py'', '''', -1, 0, ''auto'')","baseline":18499.0,"best":7311.0,"attempts":4,"kept":2,"branch":"jumar/shrink"}');
INSERT INTO "runs" VALUES('reyp7thqzz','shrink','optimize','finished','operator','{}','{"iterations":4}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906521570031857487e+09,1.79906521570102524753e+09,1.79906521681818461419e+09,'','','iterations','[]',0.0,0,0,'pc93dae0cb70',NULL,'{"direction":"lower","terms":"(''python3 bench.py'', '''', -1, 0, ''auto'')","baseline":18499.0,"best":18400.0,"attempts":4,"kept":1,"branch":"jumar/shrink"}');
INSERT INTO "runs" VALUES('r5z8dvvnnk','scout','task','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906521686909532547e+09,1.79906521686986589428e+09,1.79906521696832227708e+09,'','','','[]',0.00585,0,0,NULL,NULL,'{}');
INSERT INTO "runs" VALUES('r62t07aq18','score','evaluate','finished','after','{"workflow":"scout","run_id":"r5z8dvvnnk","status":"finished"}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906521696872806546e+09,1.7990652169701559543e+09,1.79906521711430931087e+09,'','','','[]',0.002142,0,0,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}');
INSERT INTO "runs" VALUES('rvfzngf73p','scout','task','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906521699328279494e+09,1.79906521699393105511e+09,1.79906521707965207099e+09,'','','','[]',0.00585,0,0,NULL,NULL,'{}');
INSERT INTO "runs" VALUES('r1qyww0jfw','score','evaluate','finished','after','{"workflow":"scout","run_id":"rvfzngf73p","status":"finished"}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906521708014440538e+09,1.79906521711574769024e+09,1.79906521721137309076e+09,'','','','[]',0.002142,0,0,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}');
INSERT INTO "runs" VALUES('rtpmssm8e3','memo','task','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"]}',1.7990652171072337627e+09,1.79906521710846328734e+09,1.79906521720299792288e+09,'','','','[]',0.0,0,0,NULL,NULL,'{}');
INSERT INTO "runs" VALUES('r1fppfbptm','links','task','failed','operator','{}','{}','{"config":["4f4721c7a00a19d6"]}',1.79906521729242348675e+09,1.79906521729312801356e+09,1.79906521733138418197e+09,'','The command exited with 1. Its output ends:
cat: docs/links.txt: No such file or directory','error','[]',0.0,0,0,NULL,NULL,'{}');
INSERT INTO "runs" VALUES('r7gas000pv','faults','bugs','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906521741447687151e+09,1.79906521741598415375e+09,1.79906521748872876174e+09,'','','','[]',0.0,1,104,NULL,NULL,'{"findings":1,"failures":1,"bugs":1}');
INSERT INTO "runs" VALUES('rmh8mnd8ex','breed','arena','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906521754233193399e+09,1.79906521754336905477e+09,1.799065221389062643e+09,'','','budget','[]',4.58799999999998098232e-02,0,0,'pc93d7350e89',NULL,'{"variants":4,"calls":119}');
INSERT INTO "runs" VALUES('rv5t2363nx','cheaper','cost','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"]}',1.79906522140259838107e+09,1.79906522140369486812e+09,1.79906522509667515753e+09,'','','','[]',1.33781999999999845485e-01,0,0,'p24f9f28afe3',NULL,'{}');
INSERT INTO "runs" VALUES('rkvqde6wk8','retro','review','finished','operator','{}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906522517058110235e+09,1.79906522517138171193e+09,1.79906522528630065911e+09,'','','','[]',0.01344,0,0,'pc8dff939e9b',NULL,'{"proposals":["pc8dff939e9b","p5864ab0ec98"]}');
INSERT INTO "runs" VALUES('rm24ycfcaq','nightly','chain','waiting','operator','{}','{}','{}',1.79906522538931179042e+09,1.7990652253908751011e+09,NULL,'for the decision on pwc2by35aq','','','[]',0.0,0,0,'pwc2by35aq',NULL,'{}');
INSERT INTO "runs" VALUES('rbc07f17vt','scout','task','finished','chain','{}','{}','{"config":["4f4721c7a00a19d6"],"program":["f6993256c50b35a0"],"directives":["6c2d4008f174b009"]}',1.79906522539122962949e+09,1.79906522539143037798e+09,1.79906522544928097729e+09,'','','','[]',0.00585,0,0,NULL,'rm24ycfcaq','{}');
INSERT INTO "runs" VALUES('rvh4f37hk0','score','evaluate','finished','after','{"workflow":"scout","run_id":"rbc07f17vt","status":"finished"}','{}','{"config":["4f4721c7a00a19d6"],"directives":["6c2d4008f174b009"]}',1.79906522544969081885e+09,1.79906522545148730282e+09,1.79906522552758359905e+09,'','','','[]',0.002142,0,0,NULL,NULL,'{"scored":1,"left_out":0,"unscored":0}');
INSERT INTO "runs" VALUES('rgp6pwtvmt','publish','task','waiting','chain','{}','{}','{}',1.79906522545195460315e+09,NULL,NULL,'for approval to start','','','[]',0.0,0,0,NULL,'rm24ycfcaq','{}');
CREATE TABLE steps (run_id TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run_id, key));
INSERT INTO "steps" VALUES('r4j2c91ks3','input',X'2222');
INSERT INTO "steps" VALUES('r4j2c91ks3','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203520617474656D7074732C2032206B6570742C20313931353520E286922031383439392E5C6E4D65617375726564206166726573683A20313931353520E2869220313834393920282D332E3425292E22');
INSERT INTO "steps" VALUES('rn27m1qjq0','input',X'2222');
INSERT INTO "steps" VALUES('rn27m1qjq0','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203420617474656D7074732C2032206B6570742C20313834393920E2869220373331312E5C6E4D65617375726564206166726573683A20313834393920E28692203733313120282D36302E3525292E22');
INSERT INTO "steps" VALUES('reyp7thqzz','input',X'2222');
INSERT INTO "steps" VALUES('reyp7thqzz','output',X'2254686520736561726368206D61646520616C6C2069747320617474656D7074733A203420617474656D7074732C2031206B6570742C20313834393920E286922031383430302E5C6E4D65617375726564206166726573683A20313834393920E2869220313834303020282D302E3525292E22');
INSERT INTO "steps" VALUES('r5z8dvvnnk','input',X'2222');
INSERT INTO "steps" VALUES('r5z8dvvnnk','output',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('r62t07aq18','input',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('rvfzngf73p','input',X'2222');
INSERT INTO "steps" VALUES('rvfzngf73p','output',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('r1qyww0jfw','input',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('rtpmssm8e3','input',X'2268C3A96C6C6F22');
INSERT INTO "steps" VALUES('r62t07aq18','output',X'2253636F72656420312072756E206F662073636F75742E5C6E72357A386476766E6E6B3A2045766964656E636520302E34362C20496D706F7274616E636520302E37302C20436C617269747920312E303022');
INSERT INTO "steps" VALUES('rtpmssm8e3','output',X'2268C3A96C6C6F22');
INSERT INTO "steps" VALUES('r1qyww0jfw','output',X'2253636F72656420312072756E206F662073636F75742E5C6E7276667A6E67663733703A2045766964656E636520302E34372C20496D706F7274616E636520302E37342C20436C617269747920302E393922');
INSERT INTO "steps" VALUES('r1fppfbptm','input',X'2222');
INSERT INTO "steps" VALUES('r1fppfbptm','output',X'2222');
INSERT INTO "steps" VALUES('r7gas000pv','input',X'2222');
INSERT INTO "steps" VALUES('r7gas000pv','output',X'2231206661696C7572652066726F6D20312064697374696E6374206275672C2031206E65772E5C6E2D207064613238633536636564612028736861646F77293A206361743A202A3A204E6F20737563682066696C65206F72206469726563746F72795C6E49742072756E7320696E20736861646F772C20736F206E6F7468696E67206973206F6666657265643A20606A756D61722073686F7720494460206861732074686520746578742C20616E6420606C697665203D207472756560206F66666572732069742E5C6E22');
INSERT INTO "steps" VALUES('rmh8mnd8ex','input',X'2222');
INSERT INTO "steps" VALUES('rmh8mnd8ex','output',X'22497420746F6F6B2034206D75746174696F6E7320616E642031313920616E73776572732E205365616C656420746573743A2037322E322520616761696E73742032372E3825206F6E20313820666978747572657320282B34342E3420706F696E74733B2039302520696E74657276616C202B342E3120746F202B37362E33292E20546865206761696E2069732070726F76656E2E22');
INSERT INTO "steps" VALUES('rv5t2363nx','input',X'2222');
INSERT INTO "steps" VALUES('rv5t2363nx','output',X'227472696167652C20736D616C6C20666F72206C617267653A206D6565747320746865206261723B203130302E302520616761696E7374203130302E3025206F6E20353720666978747572657320282B302E3020706F696E74733B2039352520696E74657276616C202D392E3920746F202B392E39292E5C6E7472696167652C20636C617373696669657220666F72206C617267653A2062656C6F7720746865206261723B20302E302520616761696E7374203130302E3025206F6E20313020666978747572657320282D3130302E3020706F696E74733B2039352520696E74657276616C202D3130302E3020746F202D31322E37292E5C6E412063616C6C20636F7374732024302E3030303120616761696E73742024302E303032322C2077686963682073617665732024302E303032302E20496E20736861646F773A207769746820606C697665203D20747275656020697420776F756C642070726F706F736520736D616C6C20666F72207472696167652E6167656E742E22');
INSERT INTO "steps" VALUES('rkvqde6wk8','input',X'2222');
INSERT INTO "steps" VALUES('rkvqde6wk8','output',X'2270726F6D7074732F726F7574696E672E6A736F6E3A20362072756E73207265636F726465642C2030207469636B65747320756E7265706F727465642E2030206F662034303020746F7761726420746865206E657874207265766965772E5C6E5C6E547261636B2075706B6565703A2031303025206F66207468652064726177732028313030252061736B6564292C207370656E6420756E6B6E6F776E5C6E2D2070726F6D7074732F75706B6565702D312E6D6420286368616D70696F6E293A20352072756E732C203020756E7265706F727465642C2030206D65726765645C6E202073756363657373203130302E3025202833332E312520746F203130302E3025292C20696E746567726974792069737375657320302E30252028302E302520746F2036362E3925295C6E20207265776F726B20756E6B6E6F776E2C20636F737420756E6B6E6F776E5C6E2D2070726F6D7074732F75706B6565702D322E6D64202863616E646964617465293A20312072756E2C203020756E7265706F727465642C2030206D65726765645C6E202073756363657373203130302E30252028302E392520746F203130302E3025292C20696E746567726974792069737375657320302E30252028302E302520746F2039392E3125295C6E20207265776F726B20756E6B6E6F776E2C20636F737420756E6B6E6F776E5C6E2D204578706572696D656E743A20756E646563696465643A2031206F66203120616761696E73742035206F6620352C202B302E3020706F696E747320282D3130302E3020746F202B37322E36292E2041626F757420333535206D6F72652072756E7320776F756C64206465636964652E20497420656E6473206166746572206174206D6F73742032393934206D6F72652072756E732E5C6E2D20496E746567726974793A206E6F2065766964656E6365206F66206861726D3A203020696E203120616761696E7374203020696E20352E5C6E5C6E4672696374696F6E5C6E2D2053455455502E6D643A2036206F662074686520362072756E73207468617420726561642069742C2031303025202833392520746F2031303025292E205374616C652E5C6E5C6E50726F706F73616C207063386466663933396539622069732070656E64696E673A204D656E642053455455502E6D642E5C6E50726F706F73616C2070353836346162306563393820697320736861646F773A2053706C6974207468652075706B6565702070726F6D707420696E746F206F6E6520666F7220636F646520616E64206F6E6520666F7220646F63732E5C6E22');
INSERT INTO "steps" VALUES('rm24ycfcaq','input',X'2222');
INSERT INTO "steps" VALUES('rbc07f17vt','input',X'2222');
INSERT INTO "steps" VALUES('rbc07f17vt','output',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('rvh4f37hk0','input',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('rgp6pwtvmt','input',X'227265706F72742E7079207061727365732065616368206C696E65207365766572616C2074696D65732C20616E642073717565657A652E707920686173206E6F207465737420666F7220656D70747920696E7075742E5C6E22');
INSERT INTO "steps" VALUES('rvh4f37hk0','output',X'2253636F72656420312072756E206F662073636F75742E5C6E726263303766313776743A2045766964656E636520302E34352C20496D706F7274616E636520302E38322C20436C617269747920302E383222');
CREATE TABLE tickets (
    id TEXT PRIMARY KEY, routing TEXT NOT NULL, track TEXT NOT NULL, version TEXT NOT NULL,
    champion TEXT NOT NULL, candidate TEXT NOT NULL, experiment TEXT NOT NULL, share REAL NOT NULL,
    weights TEXT NOT NULL, issued REAL NOT NULL, run_id TEXT
);
INSERT INTO "tickets" VALUES('t468zecd6b','prompts/routing.json','upkeep','prompts/upkeep-2.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521722521162034e+09,NULL);
INSERT INTO "tickets" VALUES('tm1j1bedv4','prompts/routing.json','upkeep','prompts/upkeep-1.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521723282456391e+09,NULL);
INSERT INTO "tickets" VALUES('t4xkcpwzse','prompts/routing.json','upkeep','prompts/upkeep-1.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521724795413017e+09,NULL);
INSERT INTO "tickets" VALUES('tb5yezqedk','prompts/routing.json','upkeep','prompts/upkeep-1.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521725871658325e+09,NULL);
INSERT INTO "tickets" VALUES('ty25jh592z','prompts/routing.json','upkeep','prompts/upkeep-1.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521727028560634e+09,NULL);
INSERT INTO "tickets" VALUES('tmak6mfm5x','prompts/routing.json','upkeep','prompts/upkeep-1.md','prompts/upkeep-1.md','prompts/upkeep-2.md','x22edc4f1e',0.2,'28b960302076bb4b',1.79906521728114366523e+09,NULL);
CREATE TABLE variants (
    id TEXT PRIMARY KEY, workflow TEXT NOT NULL, run_id TEXT NOT NULL, created REAL NOT NULL,
    text TEXT NOT NULL, parents TEXT NOT NULL, description TEXT NOT NULL, targets TEXT NOT NULL,
    status TEXT NOT NULL, reason TEXT NOT NULL, lost TEXT NOT NULL,
    quality REAL, answers INTEGER NOT NULL, tokens INTEGER NOT NULL, cost_usd REAL,
    tested TEXT NOT NULL, sealed TEXT, proposal TEXT
);
INSERT INTO "variants" VALUES('v348583571','breed','rmh8mnd8ex',1.79906521757224822045e+09,'Say which team should get this message, in one word.
If the message mentions refund, answer billing.
If the message mentions password, answer account.
','[]','prompts/triage.md, as the operator wrote it','[]','alive','','',0.2,5,40,7.3e-05,'',NULL,NULL);
INSERT INTO "variants" VALUES('v2ed864050','breed','rmh8mnd8ex',1.79906521847610974314e+09,'Say which team should get this message, in one word.
If the message mentions refund, answer billing.
If the message mentions password, answer account.
If the message mentions export, answer feature.
','["v348583571"]','Send messages about export to feature','["Order 4107: I have a question about the timeout","Order 4121: I have a question about the export","Can someone look at the timeout from ticket 4142?"]','retired','Its child did better.','',0.8,5,52,8.0e-05,'',NULL,NULL);
INSERT INTO "variants" VALUES('vbe1708e2c','breed','rmh8mnd8ex',1.7990652188709623814e+09,'Say which team should get this message, in one word.
If the message mentions refund, answer billing.
If the message mentions password, answer account.
If the message mentions export, answer feature.
If the message mentions timeout, answer bug.
','["v2ed864050"]','Send messages about timeout to bug','["Order 4149: I have a question about the parcel","Order 4107: I have a question about the timeout","Can someone look at the timeout from ticket 4142?"]','retired','Its child did better.','',6.66666666666666629659e-01,12,63,8.7e-05,'',NULL,NULL);
INSERT INTO "variants" VALUES('vd246ef720','breed','rmh8mnd8ex',1.79906521949089026448e+09,'Say which team should get this message, in one word.
If the message mentions refund, answer billing.
If the message mentions password, answer account.
If the message mentions export, answer feature.
If the message mentions timeout, answer bug.
If the message mentions parcel, answer shipping.
','["vbe1708e2c"]','Send messages about parcel to shipping','["Order 4149: I have a question about the parcel","Can someone look at the parcel from ticket 4121?","Can someone look at the parcel from ticket 4135?"]','alive','','',0.6,5,75,9.40000000000000080283e-05,'',NULL,NULL);
INSERT INTO "variants" VALUES('va539d4897','breed','rmh8mnd8ex',1.79906521994205045702e+09,'Say which team should get this message, in one word.
If the message mentions refund, answer billing.
If the message mentions password, answer account.
If the message mentions export, answer feature.
If the message mentions timeout, answer bug.
If the message mentions parcel, answer shipping.
If the message mentions invoice, answer billing.
','["vd246ef720"]','Send messages about invoice to billing','["Order 4107: I have a question about the invoice","Can someone look at the invoice from ticket 4128?","Can someone look at the crash from ticket 4142?"]','champion','','',1.0,5,88,0.000101,'bee69eebafdd37fd','{"old":{"quality":0.2777777777777778,"cost_usd":0.000073},"new":{"quality":0.7222222222222223,"cost_usd":0.000101},"comparison":{"verdict":"better","gain":0.4444444444444444,"low":0.0414839850531684,"high":0.7625642352634008,"n":18,"needed":null,"value":null},"gains":{"0159fb304b923814":0.0,"0485ae9da8029a4f":0.0,"1896866a3d6e28d9":0.0,"1c93a9e4c104b81e":1.0,"1f37b5faa53b2b51":0.0,"2250f7842ef10f8a":1.0,"25477450a58fc5d5":1.0,"263c9a6c21ba60b7":0.0,"27b73d05d95e5c70":1.0,"2890f7c1ca8c3d9a":0.0,"291dc3170062e93a":0.0,"2b53d4f462b6cbce":1.0,"2f00e1cefc9809d0":1.0,"376e40cf3d386eb6":1.0,"465b4c6dfddcebe9":1.0,"50cf8c4f12daaca1":0.0,"59ae492cecec0405":0.0,"5bfffd2c20e691e4":0.0}}','pc93d7350e89');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('events',110);
COMMIT;
PRAGMA user_version = 4;
